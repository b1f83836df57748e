#!/usr/bin/env python3
"""Writes the tables of options in docs/command.md from Options.def. With --check, only compares."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
OPTION = re.compile(r'^NVVMIFY_OPTION\((\w+),.*?, "(.*?)", "(.*?)",\s*"(.*)"\)$', re.M)


def table(group: str) -> str:
    rows = ["| Option | Meaning |", "|---|---|"]
    definitions = (ROOT / "include/nvvmify/Options.def").read_text()
    for own_group, name, value, meaning in OPTION.findall(definitions):
        if own_group == group:
            flag = f"--{name}={value}".rstrip("=").replace("|", r"\|")
            rows.append(f"| `{flag}` | {meaning} |")
    return "".join(row + "\n" for row in rows)


def main() -> None:
    page = ROOT / "docs/command.md"
    old = page.read_text()
    new = re.sub(r"(<!-- (\w+) options.*-->\n)(\|.*\n)*", lambda m: m[1] + table(m[2]), old)
    if "--check" not in sys.argv:
        page.write_text(new)
    elif new != old:
        sys.exit(f"{page} is out of date: run {__file__}")


if __name__ == "__main__":
    main()
