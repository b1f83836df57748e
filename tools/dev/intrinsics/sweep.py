#!/usr/bin/env python3
"""Compile every NVVM intrinsic with nvvmify, and compare with LLVM's back end.

The variants come from LLVM's own tables. For each of libNVVM's readers, each variant is tried on
the first arch for which the back end and ptxas compile it. nvvmify's PTX must have the back end's
instructions, and must assemble. On the archs before that, nvvmify must give an error.
"""

import argparse
import random
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from upstream import Variant, accepted, assemble, crashing, find_problems, output_of, variants

ARCHS = {"legacy": ["sm_90a", "sm_89"], "modern": ["sm_100a", "sm_120a", "sm_103a"]}

# What moves a function's parameters and its result, and predicates to and from registers.
PLUMBING = re.compile(
    r"ret|mov\..*|ld\.param\..*|st(\.v\d)?\.b\d+|and\.b16|setp\.ne\.b16|selp\.b\d+|cvt\.u\d+\.u\d+"
)
# Patterns for what nvvmify or libNVVM writes in the place of the back end's instruction.
STAND_INS = {
    "llvm.nvvm.ldu.global.": r"ld\.(?!param\.\w+\s+\S+ \[probe)",
    "llvm.nvvm.read.ptx.sreg.warpsize": r"WARP_SZ| 32;",
}
# These take a variable or a string, which a function's parameter can't be.
NEED_CONSTANTS = ("llvm.nvvm.reflect", "llvm.nvvm.texsurf.handle")


def operations(ptx: str) -> set[str]:
    """The opcodes and special registers in the body of a function."""
    body = re.sub(r"//.*", "", ptx[ptx.index("{") :])
    opcodes = re.findall(r"(?:^|[;{}])\s*([a-z][\w.:]*)[\s;]", body, re.M)
    registers = re.findall(r"mov\.\w+\s+%\w+, (%[a-z][\w.]*);", body)
    return {opcode for opcode in opcodes if not PLUMBING.fullmatch(opcode)} | {
        register for register in registers if not re.fullmatch(r"%[a-z]{1,2}\d+", register)
    }


def missing_operations(variant: Variant, theirs: str, ours: str) -> set[str]:
    for prefix, stand_in in STAND_INS.items():
        if variant.name.startswith(prefix):
            return set() if re.search(stand_in, ours) else {stand_in}
    return operations(theirs) - operations(ours)


def lacks_memory(arch: str, variant: Variant) -> bool:
    """The back end takes pointers to memory that the arch can't address, and misuses them."""
    number = int(arch.removeprefix("sm_").rstrip("af"))
    spaces = variant.name.split(".")
    return ("p7" in spaces and number < 90) or ("p101" in spaces and number < 70)


def module(batch: Sequence[Variant]) -> str:
    """A function for each variant. LLVM's parser declares the intrinsics."""
    functions = [v.module[v.module.index("define") : v.module.index("\n}\n") + 3] for v in batch]
    names = [f"@probe{index}" for index in range(len(batch))]
    used = ", ".join(f"ptr {name}" for name in names)
    return (
        "".join(text.replace("@probe", name) for text, name in zip(functions, names, strict=True))
        + f'@llvm.used = appending global [{len(batch)} x ptr] [{used}], section "llvm.metadata"\n'
    )


@dataclass
class Target:
    """The tools, set to one arch."""

    nvvmify: Path
    ptxas: Path
    arch: str
    flags: list[str]

    def run(self, batch: Sequence[Variant], *arguments: str) -> "subprocess.CompletedProcess[str]":
        command = [str(self.nvvmify), *arguments, "-", f"--arch={self.arch}", "--no-cache"]
        text = module(batch)
        return subprocess.run(command + self.flags, input=text, capture_output=True, text=True)

    def build(self, batch: Sequence[Variant]) -> str:
        ptx = output_of(self.run(batch, "compile", "--emit=ptx", "-o", "-"))
        output_of(assemble(self.ptxas, self.arch, ptx))
        return ptx

    def compile(self, reference: Mapping[Variant, str]) -> dict[Variant, str]:
        """What is wrong with our PTX for variants that the back end compiles."""

        def attempt(batch: Sequence[Variant]) -> dict[Variant, str]:
            pieces = re.split(r"\.func\s+probe(\d+)\((?=[^;{]*\{)", self.build(batch))
            bodies = dict(zip(map(int, pieces[1::2]), pieces[2::2], strict=True))
            lacking = {
                variant: missing_operations(variant, reference[variant], bodies[index])
                for index, variant in enumerate(batch)
            }
            return {v: "no " + " or ".join(sorted(names)) for v, names in lacking.items() if names}

        return find_problems(attempt, list(reference))

    def refuse(self, impossible: Sequence[Variant]) -> dict[Variant, str]:
        """Variants that the back end can't compile must be refused, or else assemble."""

        def attempt(batch: Sequence[Variant]) -> dict[Variant, str]:
            errors = self.run(batch, "check").stderr
            named = set(map(int, re.findall(r"error: in function 'probe(\d+)'", errors)))
            if taken := [variant for index, variant in enumerate(batch) if index not in named]:
                self.build(taken)
            return {}

        return find_problems(attempt, impossible)


def sweep(args: argparse.Namespace, reader: str, archs: list[str], wanted: list[Variant]) -> int:
    """Prints the problems and the totals for one reader, and returns the number of problems."""
    possible: list[Variant] = []
    problems: dict[Variant, str] = {}
    refused = 0
    for arch in archs:
        target = Target(args.nvvmify, args.ptxas, arch, args.flag)
        wanted = [variant for variant in wanted if not lacks_memory(arch, variant)]
        reference = accepted(args.probe, args.ptxas, arch, wanted)
        for variant in crashing(args.ptxas, arch, reference):
            del reference[variant]
        wanted = [variant for variant in wanted if variant not in reference]
        found = target.compile(reference) | target.refuse(wanted)
        for variant, problem in found.items():
            print(f"{arch}: {variant.name}({variant.selectors}): {problem}")
        possible += reference
        problems |= found
        refused += len(wanted)

    def tally(kind: str, overloaded: bool) -> str:
        names = {v.base for v in possible if (v.name != v.base) == overloaded}
        failed = {v.base for v in problems}
        return f"{len(names - failed)} of {len(names)} {kind}"

    print(
        f"{reader}: {sum(v not in problems for v in possible)} of {len(possible)} variants;",
        f"{tally('plain', False)} and {tally('overloaded', True)} intrinsics;",
        f"{refused} impossible calls; {len(problems)} problems",
        flush=True,
    )
    return len(problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvvmify", type=Path, default=Path("nvvmify"))
    parser.add_argument("--probe", type=Path, default=Path("nvvmify-probe"))
    parser.add_argument("--ptxas", type=Path, default=Path("ptxas"))
    parser.add_argument("--arch", action="append", help="try these instead of both readers' archs")
    parser.add_argument("--flag", action="append", default=[], help="an option for nvvmify")
    parser.add_argument("--only", default="", help="a regular expression for the names to try")
    parser.add_argument("--sample", type=int, help="try one variant each of this many intrinsics")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    wanted = [
        variant
        for variant in variants(args.probe)
        if re.search(args.only, variant.name) and not variant.name.startswith(NEED_CONSTANTS)
    ]
    if args.sample:
        generator = random.Random(args.seed)
        generator.shuffle(wanted)
        wanted = generator.sample(list({v.base: v for v in wanted}.values()), args.sample)
    readers = {"+".join(args.arch): args.arch} if args.arch else ARCHS
    problems = sum(sweep(args, reader, archs, wanted) for reader, archs in readers.items())
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    main()
