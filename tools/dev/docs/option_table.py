#!/usr/bin/env python3
"""Writes the tables of options in docs/command.md from Options.def. With --check, only compares."""

import re

from generated import ROOT, update

OPTION = re.compile(r'^NVVMIFY_OPTION\((\w+),.*?, "(.*?)", "(.*?)",\s*"(.*)"\)$', re.M)


def table(group: str) -> str:
    rows = ["| Option | Meaning |", "|---|---|"]
    definitions = (ROOT / "include/nvvmify/Options.def").read_text()
    for own_group, name, value, meaning in OPTION.findall(definitions):
        if own_group == group:
            flag = f"--{name}={value}".rstrip("=").replace("|", r"\|")
            rows.append(f"| `{flag}` | {meaning} |")
    return "".join(row + "\n" for row in rows)


def with_tables(page: str) -> str:
    return re.sub(r"(<!-- (\w+) options.*-->\n)(\|.*\n)*", lambda m: m[1] + table(m[2]), page)


if __name__ == "__main__":
    update("command.md", with_tables)
