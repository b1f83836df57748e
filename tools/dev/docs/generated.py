"""What the generators of the manual's tables share."""

import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def update(name: str, rewrite: Callable[[str], str]) -> None:
    """Rewrites a page of the manual or, with --check, fails if that would change it."""
    page = ROOT / "docs" / name
    old = page.read_text()
    new = rewrite(old)
    if "--check" not in sys.argv:
        page.write_text(new)
    elif new != old:
        sys.exit(f"{page} is out of date: run {sys.argv[0]}")
