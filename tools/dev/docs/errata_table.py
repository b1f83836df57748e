#!/usr/bin/env python3
"""Writes the tables of docs/errata.md from Errata.def. With --check, only compares."""

import re
from itertools import groupby
from typing import NamedTuple

from generated import ROOT, update

PLACES = {
    "LibNVVM": "libNVVM",
    "LegacyReader": "Legacy reader",
    "ModernReader": "Modern reader",
    "Ptxas": "ptxas",
    "NVJitLink": "nvJitLink",
    "NVRTC": "NVRTC",
    "Clang": "clang",
    "LLVM": "LLVM",
}
MARK = "<!-- From tools/dev/docs/errata_table.py -->\n"


class Erratum(NamedTuple):
    group: str
    id: str
    name: str
    where: str
    seen_in: str
    mended_in: str
    test: str
    fault: str
    workaround: str


def read_errata() -> list[Erratum]:
    errata = []
    group = ""
    text = (ROOT / "lib/Support/Errata.def").read_text()
    for kind, body in re.findall(r'^NVVMIFY_(ERRATA|ERRATUM)\((.*?")\)$', text, re.M | re.S):
        fields = [field.strip('"') for field in re.findall(r'".*?"|\w+', body)]
        if kind == "ERRATA":
            [group] = fields
        else:
            errata.append(Erratum(group, *fields))
    return errata


def tables() -> str:
    rows = []
    for group, errata in groupby(read_errata(), lambda erratum: erratum.group):
        rows += ["", f"### {group}", ""]
        rows += ["| Name and test | Where | Seen in | Mended in | Fault | Workaround |"]
        rows += ["|---|---|---|---|---|---|"]
        rows += [
            f"| [`{e.name}`](../test/Errata/{e.test}) | {PLACES[e.where]} | {e.seen_in} "
            f"| {e.mended_in} | {e.fault} | {e.workaround} |"
            for e in errata
        ]
    return "".join(row + "\n" for row in rows)


if __name__ == "__main__":
    update("errata.md", lambda old: old[: old.index(MARK)] + MARK + tables())
