#!/usr/bin/env python3
"""Measures what each workaround costs on some LLVM IR, in instructions of machine code.

It compiles each module with all workarounds and with each left out, and lists those that change
any kernel. It needs cuobjdump, and no GPU.
"""

import argparse
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from commands import HERE, CommandError, run
from machine_code import read_code
from report import summary, table


def all_errata() -> list[str]:
    text = (HERE.parents[2] / "lib/Support/Errata.def").read_text()
    return re.findall(r'^NVVMIFY_ERRATUM\(\w+, "([\w-]+)"', text, re.MULTILINE)


class Module:
    def __init__(self, source: Path, flags: list[str], work: Path) -> None:
        self.command: list[object] = ["nvvmify", "compile", "--no-cache", *flags, source]
        self.output = work / "output"

    def compile(self, kind: str, without: list[str]) -> bytes:
        disabled = (f"--disable-erratum={name}" for name in without)
        run(*self.command, *disabled, f"--emit={kind}", "-o", self.output)
        return self.output.read_bytes()

    def acting(self, kind: str, whole: bytes, names: list[str]) -> Iterator[str]:
        """The workarounds without which the output is not `whole`. Most groups have none."""
        try:
            if self.compile(kind, names) == whole:
                return
        except CommandError:
            pass
        if len(names) == 1:
            yield names[0]
            return
        yield from self.acting(kind, whole, names[: len(names) // 2])
        yield from self.acting(kind, whole, names[len(names) // 2 :])

    def errata(self) -> list[str]:
        """Bitcode is quick to make, and shows all but the few that act on PTX."""
        found = list(self.acting("nvvm", self.compile("nvvm", []), all_errata()))
        rest = [name for name in all_errata() if name not in found]
        return [*found, *self.acting("ptx", self.compile("ptx", []), rest)]

    def lengths(self, without: list[str]) -> dict[str, int]:
        self.compile("cubin", without)
        return {kernel: code.instructions for kernel, code in read_code(self.output).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="+", type=Path)
    parser.add_argument("--flags", default="--arch=sm_90", help="for the nvvmify command")
    options = parser.parse_args()
    ratios: dict[str, dict[str, float]] = {}
    kernels = 0
    with tempfile.TemporaryDirectory() as work:
        for source in options.modules:
            module = Module(source, shlex.split(options.flags), Path(work))
            lengths = module.lengths([])
            kernels += len(lengths)
            for name in module.errata():
                try:
                    bare = module.lengths([name])
                except CommandError:
                    print(f"{source} does not compile without {name}", file=sys.stderr)
                    continue
                for kernel in lengths.keys() & bare.keys():
                    if lengths[kernel] != bare[kernel]:
                        ratio = lengths[kernel] / bare[kernel]
                        ratios.setdefault(name, {})[f"{source}: {kernel}"] = ratio
    print(f"Of {kernels} kernels, these change their length:\n")
    rows = [["workaround", "kernels", "geometric mean", "median", "worst"]]
    print(table(rows + [[name, *summary(found)] for name, found in sorted(ratios.items())]))


if __name__ == "__main__":
    try:
        main()
    except (CommandError, OSError) as error:
        sys.exit(f"error: {error}")
