"""Checks that each C++ block of a page is, but for indentation, a run of lines of some source."""

import re
import sys
from pathlib import Path


def lines(text):
    return "\n" + "\n".join(line.strip() for line in text.splitlines()) + "\n"


page, *sources = (Path(name).read_text() for name in sys.argv[1:])
blocks = re.findall(r"^```cpp\n(.*?)^```", page, re.M | re.S)
if not blocks:
    sys.exit("the page shows no code")
for block in blocks:
    if not any(lines(block) in lines(source) for source in sources):
        sys.exit(f"this is in no source:\n{block}")
