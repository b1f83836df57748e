#!/usr/bin/env python3
"""Compares nvvmify with nvcc on a folder of whole CUDA programs, such as your own.

    programs.py build FOLDER -o OUT --config=.../clang.cfg        needs nvcc and clang
    programs.py code OUT                                          needs cuobjdump
    programs.py run OUT                                           needs a GPU, CUPTI and g++

The side "adapt" runs with a cold cache each time, and again as "tuned", after one tuning run.
Every ratio is to nvcc's build, so less is better. A program that fails to build, runs too long or
gives a wrong result doesn't stop the others, and makes the exit status 1.
"""

import argparse
import json
import re
import shlex
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import program
from commands import CommandError
from machine_code import CODE_COLUMNS, Code, by_name, code_cells, read_code, short_name
from program import Program, ProgramError, find_programs
from program_build import REFERENCE, SIDES, Compilers, build
from program_run import Runner, Times, build_timer
from report import summary, table


class Comparison:
    """What the steps share: the choice of programs, the faults, and the ratios to sum up."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.failed = False
        self.ratios: dict[tuple[str, str], dict[str, float]] = {}
        self.results: dict[str, dict[str, object]] = {}

    def fault(self, name: str, side: str, error: object) -> None:
        self.failed = True
        print(f"error: {name} from {side}: {error}", file=sys.stderr, flush=True)
        self.results.setdefault(name, {})[side] = {"error": str(error)}

    def choose(self, programs: dict[str, Path]) -> dict[str, Path]:
        chosen = {name: path for name, path in programs.items() if self.options.only.search(name)}
        if not chosen:
            raise ProgramError(f"no programs in {self.options.folder} to {self.options.step}")
        return chosen

    def builds(self) -> Iterator[tuple[str, dict[str, Path]]]:
        """Each program that has nvcc's binary and another, with its binaries by side."""
        folders = {path.parent.name: path.parent for path in self.options.folder.glob("*/*.json")}
        for name, folder in sorted(self.choose(folders).items()):
            built = [record.stem for record in sorted(folder.glob("*.json"))]
            others = [side for side in self.options.side or built if side != REFERENCE]
            binaries = {}
            for side in (REFERENCE, *(others or ["nvvmify"])):
                if (folder / f"{side}.bin").exists():
                    binaries[side] = folder / f"{side}.bin"
                else:
                    self.fault(name, side, "not built")
            if REFERENCE in binaries and len(binaries) > 1:
                yield name, binaries

    def ratio(self, measure: str, side: str, name: str, ours: float, theirs: float) -> str:
        self.ratios.setdefault((measure, side), {})[name] = ours / theirs
        return f"{ours / theirs:.3f}"

    def save(self) -> None:
        if self.options.json:
            record = {"version": 1, "programs": self.results}
            self.options.json.write_text(json.dumps(record, indent=1))

    def show(self, kernels: list[list[str]], programs: list[list[str]]) -> None:
        self.save()
        totals = [["measure", "side", "count", "geometric mean", "median", "worst"]]
        totals += [[*key, *summary(ratios)] for key, ratios in sorted(self.ratios.items())]
        tables = [kernels, programs, totals] if self.options.kernels else [programs, totals]
        print(*map(table, tables), sep="\n\n")

    def build(self) -> None:
        options = self.options
        sides = options.side or [REFERENCE, "nvvmify"]
        if {"nvvmify", "adapt"} & set(sides) and not (options.config and options.config.is_file()):
            raise ProgramError("--config must give the path of nvvmify's clang.cfg")
        if options.name and (len(sides) > 1 or not re.fullmatch(r"[\w-]+", options.name)):
            raise ProgramError("--name takes a word, and needs a single --side")
        compilers = Compilers(
            options.arch,
            Path(shutil.which(options.clang) or options.clang).absolute(),
            options.config and options.config.resolve(),
            shlex.split(options.clang_flags),
        )
        for name, path in self.choose(find_programs(options.folder)).items():
            for side in sides:
                label = options.name or side
                try:
                    seconds = build(path, side, compilers, options.output / name / f"{label}.bin")
                    print(f"{name} from {label}: {seconds:.1f} s", flush=True)
                except ProgramError as error:
                    self.fault(name, label, error)

    def code(self) -> None:
        kernels = [["program", "side", "kernel", *CODE_COLUMNS]]
        programs = [["program", "side", "kernels", "unmatched", *CODE_COLUMNS, "build, s"]]
        for name, binaries in self.builds():
            code: dict[str, dict[str, Code]] = {}
            seconds: dict[str, float] = {}
            for side, binary in binaries.items():
                try:
                    found = read_code(binary)
                except CommandError as error:
                    self.fault(name, side, error)
                    continue
                code[side] = {key: found[symbol] for key, symbol in by_name(list(found)).items()}
                seconds[side] = json.loads(binary.with_suffix(".json").read_text())["cpu_seconds"]
                self.results.setdefault(name, {})[side] = {
                    "build_seconds": seconds[side],
                    "kernels": {kernel: asdict(facts) for kernel, facts in code[side].items()},
                }
            if (theirs := code.pop(REFERENCE, None)) is None:
                continue
            for side, ours in code.items():
                matched = sorted(ours.keys() & theirs.keys())
                for kernel in sorted(ours.keys() | theirs.keys()):
                    cells = code_cells([kernel], ours, theirs)
                    kernels.append([name, side, short_name(kernel), *cells])
                if not matched:
                    self.fault(name, side, "no kernel has the name of one of nvcc's")
                    continue
                sums = (sum(c[kernel].instructions for kernel in matched) for c in (ours, theirs))
                self.ratio("instructions", side, name, *sums)
                self.ratio("build time", side, name, seconds[side], seconds[REFERENCE])
                counts = [str(len(matched)), f"{len(ours) - len(matched)}"]
                counts[1] += f" / {len(theirs) - len(matched)}"
                times = f"{seconds[side]:.1f} / {seconds[REFERENCE]:.1f}"
                programs.append([name, side, *counts, *code_cells(matched, ours, theirs), times])
        print("Each pair is the side's figure / nvcc's.\n")
        self.show(kernels, programs)

    def run(self) -> None:
        kernels = [["program", "side", "kernel", "launches", "nvcc, ms", "ratio"]]
        programs = [["program", "side", "nvcc, ms", "ratio", "spread", "whole run, ms"]]
        builds = list(self.builds())
        with tempfile.TemporaryDirectory() as scratch:
            runner = Runner(build_timer(Path(scratch)), self.options.rounds, self.options.timeout)
            for name, binaries in builds:
                times, faults = runner.compare(Program(binaries[REFERENCE].parent), binaries)
                for side, fault in faults.items():
                    self.fault(name, side, fault)
                for side, ours in times.items():
                    self.results.setdefault(name, {})[side] = asdict(ours)
                    if side == REFERENCE:
                        continue
                    theirs = times[REFERENCE]
                    ratio = self.ratio("kernel time", side, name, ours.seconds, theirs.seconds)
                    spread = max(max(t.total) / min(t.total) - 1 for t in (ours, theirs))
                    milliseconds = f"{theirs.seconds * 1e3:.3f}"
                    walls = " / ".join(f"{min(t.wall) * 1e3:.0f}" for t in (ours, theirs))
                    self.ratio("whole run", side, name, min(ours.wall), min(theirs.wall))
                    programs.append([name, side, milliseconds, ratio, f"{spread:.1%}", walls])
                    kernels += [[name, side, *cells] for cells in time_rows(ours, theirs)]
                    print(f"{name} from {side}: {ratio}", file=sys.stderr, flush=True)
                self.save()
        self.show(kernels, programs)


def time_rows(ours: Times, theirs: Times) -> Iterator[list[str]]:
    """nvcc's longest kernel comes first."""
    seconds = {kernel: statistics.median(times) for kernel, times in theirs.kernels.items()}
    for kernel in sorted(seconds, key=lambda kernel: -seconds[kernel]):
        samples = ours.kernels.get(kernel)
        ratio = statistics.median(samples) / seconds[kernel] if samples and seconds[kernel] else 0
        cells = [str(theirs.launches[kernel]), f"{seconds[kernel] * 1e3:.3f}"]
        yield [short_name(kernel), *cells, f"{ratio:.3f}" if ratio else ""]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=program.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    steps = parser.add_subparsers(dest="step", required=True)
    build = steps.add_parser("build", help="compile each program with each compiler")
    code = steps.add_parser("code", help="compare the machine code, and the builds' processor time")
    run = steps.add_parser("run", help="check the results, and compare the kernels' time")
    for step in (build, code, run):
        step.add_argument("folder", type=Path)
        step.add_argument("--only", type=pattern, default="", metavar="REGEX", help="the programs")
    build.add_argument("-o", "--output", type=Path, required=True)
    build.add_argument("--config", type=Path, help="the path of nvvmify's clang.cfg")
    build.add_argument("--side", action="append", choices=SIDES, help="default: nvcc and nvvmify")
    build.add_argument("--name", help="keep this build under another name than its side's")
    build.add_argument("--arch", default="sm_90")
    build.add_argument("--clang", default="clang++-22")
    build.add_argument("--clang-flags", default="", metavar="FLAGS", help="for every program")
    for step in (code, run):
        step.add_argument("--side", action="append", help="default: all that were built")
        step.add_argument("--kernels", action="store_true", help="also list each kernel")
        step.add_argument("--json", type=Path, help="also write all figures to this file")
    run.add_argument("--rounds", type=positive, default=3, help="runs of each side; default: 3")
    run.add_argument("--timeout", type=positive, default=60, help="seconds for a run; default: 60")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    comparison = Comparison(options)
    {"build": comparison.build, "code": comparison.code, "run": comparison.run}[options.step]()
    return 1 if comparison.failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CommandError, ProgramError, OSError) as error:
        sys.exit(f"error: {error}")
