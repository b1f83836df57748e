"""Follows the links of the README and of the pages in docs."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1]).resolve()
readme, pages = root / "README.md", sorted(root.glob("docs/*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    for path, anchor in re.findall(r"\]\(([^)#: ]*)(?:#([^)]+))?\)", prose(page)):
        if path or anchor:
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


for page in (readme, *pages):
    for target, anchor in links(page):
        assert target.exists(), (page, target)
        assert not anchor or anchor in anchors(target), (page, target, anchor)
unlisted = set(pages) - {target for target, _ in links(readme)}
assert pages and not unlisted, unlisted
