#!/usr/bin/env python3
"""Write the table in docs/intrinsics.md from IntrinsicTable.inc. With --check, only compare."""

import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# An intrinsic is in the first family whose pattern matches the start of its name.
FAMILIES = {
    "Special registers": r"read\.|is_explicit_cluster",
    "Barriers and fences": r"bar|membar|fence",
    "`mbarrier`": r"mbarrier",
    "Warp operations": r"shfl|vote|match|redux|elect|activemask",
    "Scoped atomics": r"atomic",
    "`cp.async`": r"cp\.async\.(?!bulk)",
    "Bulk and tensor copies": r"cp\.async|tensormap|st\.bulk",
    "Caches and address spaces": r"ldu|prefetch|applypriority|discard|isspacep|mapa|getctarank",
    "`wmma`": r"wmma",
    "`mma`": r"mma",
    "`ldmatrix`, `stmatrix`": r"ldmatrix|stmatrix",
    "`wgmma` fences": r"wgmma",
    "`tcgen05`": r"tcgen05",
    "Textures and surfaces": r"tex|tld4|txq|su(ld|st|q)|istypep",
    "Conversions": r"\w+\.to\.|(f|ff|d|u?i|u?ll)2|lohi",
    "Control": r"exit|nanosleep|pm\.|setmaxnreg|griddep|clusterlaunch|compiler|internal|move",
    "Arithmetic": r"",
}
OVERLOADS = re.compile(r"(\.p\d+)+$")


def describe(archs: list[str], every: list[str]) -> str:
    if archs == every:
        return "all"
    if archs == every[every.index(archs[0]) :]:
        return f"{archs[0]}+"
    # An arch's own features include its family's.
    return " ".join(
        arch for arch in archs if not arch.endswith("a") or f"{arch[:-1]}f" not in archs
    )


def table() -> str:
    text = (ROOT / "lib/Transforms/Intrinsics/IntrinsicTable.inc").read_text()
    sets = {
        name: archs.split() for name, archs in re.findall(r'^ARCH_SET\((\w+), "(.*)"', text, re.M)
    }
    every = max(sets.values(), key=len)

    # Each name counts once, where it is most widely supported.
    widest: dict[str, tuple[int, int, str]] = {}
    for name, archs, version in re.findall(r'^INTRINSIC\("(.*?)", ".*", (\w+), (\d+)', text, re.M):
        needs = (-len(sets[archs]), int(version), archs)
        name = OVERLOADS.sub("", name)
        widest[name] = min(needs, widest.get(name, needs))

    groups: dict[str, Counter[tuple[int, int, str]]] = {family: Counter() for family in FAMILIES}
    for name, needs in widest.items():
        family = next(family for family, pattern in FAMILIES.items() if re.match(pattern, name))
        groups[family][needs] += 1

    rows = ["| Family | Archs, with the number of intrinsics |", "|---|---|"]
    for family, counts in groups.items():
        cells = [
            describe(sets[archs], every)
            + (f", PTX {version / 10}" if version > 82 else "")
            + f" ({count})"
            for (_, version, archs), count in sorted(counts.items())
        ]
        rows.append(f"| {family} | {'; '.join(cells)} |")
    return "".join(row + "\n" for row in rows)


def main() -> None:
    page = ROOT / "docs/intrinsics.md"
    old = page.read_text()
    new, count = re.subn(r"(<!-- .*support_table.*\n)(\|.*\n)*", lambda m: m[1] + table(), old)
    if count != 1:
        sys.exit(f"{page} has no place for the table")
    if "--check" not in sys.argv:
        page.write_text(new)
    elif new != old:
        sys.exit(f"{page} is out of date: run {__file__}")


if __name__ == "__main__":
    main()
