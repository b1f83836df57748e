#!/usr/bin/env python3
"""Times kernels from every compiler on a GPU, and compares their results.

Each route's kernel first runs once on the same fresh random inputs, and all its buffers are
compared with the reference route's. The routes then take turns on the same buffers, and the median
sample of each counts. The exit status is 1 if any route fails to compile or gives another result.
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import struct
import sys
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_void_p
from pathlib import Path

from adaptive import Adaptive
from commands import HERE, CommandError, run
from gpu import GPU, GPUError
from launches import Buffer, Launch
from report import KernelTimes, kernel_table, summary_table
from routes import Command, Module, find_modules, nvcc

SAMPLE_SECONDS = 1e-3


class Bench:
    def __init__(self, gpu: GPU, helpers: Path, rounds: int) -> None:
        self.gpu = gpu
        self.helpers = gpu.load(helpers)
        self.rounds = rounds
        self.sums = gpu.allocate(24)
        self.faults: list[str] = []

    def helper(self, name: str, layout: str, *values: float) -> None:
        arguments = [struct.pack(code, value) for code, value in zip(layout, values, strict=True)]
        function = self.gpu.function(self.helpers, name)
        self.gpu.bind(function, (256, 1, 1), (256, 1, 1), 0, arguments)()

    def fill(self, buffer: Buffer, address: int, seed: int) -> None:
        if buffer.bounds:
            self.helper(f"fill_{buffer.type}", "QQddQ", address, buffer.count, *buffer.bounds, seed)
        else:
            self.gpu.set_bytes(address, 0xFF, buffer.size)

    def difference(self, buffer: Buffer, address: int, expected: int, limit: float) -> str | None:
        """Integers must be equal, and floats close in the 2-norm. NaN never passes."""
        self.gpu.set_bytes(self.sums, 0, 24)
        self.helper(f"compare_{buffer.type}", "QQQQ", address, expected, buffer.count, self.sums)
        error, norm, unequal = self.gpu.read_doubles(self.sums, 3)
        if not unequal or ("f" in buffer.type and error <= limit**2 * norm):
            return None
        relative = math.sqrt(error / norm) if norm else math.inf
        return f"{unequal:.0f} of {buffer.count} elements differ, relative error {relative:.2g}"

    def allocate(self, launch: Launch) -> tuple[dict[int, Buffer], dict[int, int], list[bytes]]:
        """The buffers and their addresses, by parameter, and all arguments."""
        buffers = {i: b for i, b in enumerate(launch.arguments) if isinstance(b, Buffer)}
        live = {i: self.gpu.allocate(buffer.size) for i, buffer in buffers.items()}
        arguments = [
            struct.pack("Q", live[i]) if isinstance(argument, Buffer) else argument.pack()
            for i, argument in enumerate(launch.arguments)
        ]
        return buffers, live, arguments

    def measure(
        self, launch: Launch, functions: Mapping[str, c_void_p | Adaptive]
    ) -> dict[str, float]:
        """The time of each route whose results are right."""
        gpu = self.gpu
        buffers, live, arguments = self.allocate(launch)
        expected = {i: gpu.allocate(buffer.size) for i, buffer in buffers.items()}
        seeds = {i: random.getrandbits(63) for i in buffers}
        right: dict[str, Callable[[], None]] = {}
        for position, (route, function) in enumerate(functions.items()):
            if isinstance(function, Adaptive):
                # Which variant wins may depend on the data.
                for i, buffer in buffers.items():
                    self.fill(buffer, live[i], seeds[i])
                start = function.settled(launch, arguments)
            else:
                start = gpu.bind(function, launch.grid, launch.block, launch.shared, arguments)
            for i, buffer in buffers.items():
                self.fill(buffer, live[i], seeds[i])
            try:
                start()
                gpu.call("cuCtxSynchronize")
            except GPUError as error:
                raise GPUError(f"{launch.kernel} from {route}: {error}") from None
            right[route] = start
            for i, buffer in buffers.items():
                if position == 0:
                    gpu.copy(expected[i], live[i], buffer.size)
                if fault := self.difference(buffer, live[i], expected[i], launch.tolerance):
                    self.faults.append(f"{launch.kernel} from {route}, argument {i}: {fault}")
                    right.pop(route, None)
        times = self.time(right) if right else {}
        for address in (*live.values(), *expected.values()):
            gpu.free(address)
        return times

    def time(self, launches: dict[str, Callable[[], None]]) -> dict[str, float]:
        warm_up = {route: self.gpu.time(start, 3) for route, start in launches.items()}
        samples: dict[str, list[float]] = {route: [] for route in launches}
        for _ in range(self.rounds):
            for route in random.sample(list(launches), len(launches)):
                repeats = math.ceil(SAMPLE_SECONDS / warm_up[route])
                samples[route].append(self.gpu.time(launches[route], repeats))
        return {route: statistics.median(times) for route, times in samples.items()}


def build(commands: dict[Path, Command]) -> dict[Path, str]:
    """Runs each command to make its cubin, and returns the errors."""

    def attempt(cubin: Path) -> str:
        try:
            run(*commands[cubin], "-o", cubin)
        except CommandError as error:
            return str(error)
        return ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        errors = zip(commands, pool.map(attempt, commands), strict=True)
        return {cubin: error for cubin, error in errors if error}


def benchmark(modules: list[Module], work: Path, options: argparse.Namespace) -> list[str]:
    """Prints the tables, and returns the faults."""
    gpu = None if options.compile_only else GPU()
    helpers = work / "buffers.cubin"
    commands = {helpers: nvcc(HERE / "buffers.cu", modules[0].arch)} if gpu else {}
    cubins: dict[Module, dict[str, Path]] = {module: {} for module in modules}
    for module in modules:
        for route, command in module.routes().items():
            if re.search(options.routes, route):
                cubins[module][route] = work / f"{module.name}.{route}.cubin"
                commands[cubins[module][route]] = command
    errors = build(commands)
    if not gpu or helpers in errors:
        print(f"{len(commands) - len(errors)} of {len(commands)} cubins built")
        return list(errors.values())

    bench = Bench(gpu, helpers, options.rounds)
    results = []
    try:
        for module, paths in cubins.items():
            loaded = {route: gpu.load(path) for route, path in paths.items() if path not in errors}
            for launch in module.launches:
                if re.search(options.kernels, launch.kernel):
                    functions = {r: gpu.function(code, launch.kernel) for r, code in loaded.items()}
                    registers = {r: gpu.registers(function) for r, function in functions.items()}
                    adaptive = {"adapt": Adaptive(paths["adapt"])} if "adapt" in loaded else {}
                    seconds = bench.measure(launch, {**functions, **adaptive})
                    if adaptive and options.reports:
                        print(adaptive["adapt"].module.adapt_report())
                    results.append(KernelTimes(module.name, launch.kernel, seconds, registers))
    except GPUError as error:
        bench.faults.append(str(error))
    print(gpu.name, kernel_table(results), summary_table(results), sep="\n\n")
    if options.json:
        record = {"version": 1, "gpu": gpu.name, "kernels": list(map(vars, results))}
        options.json.write_text(json.dumps(record, indent=1))
    return [*errors.values(), *bench.faults]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="outputs of prepare.py")
    parser.add_argument("--kernels", default="", metavar="REGEX", help="time only these")
    parser.add_argument("--routes", default="", metavar="REGEX", help="take only these")
    parser.add_argument("--rounds", type=int, default=21, help="samples of each route")
    parser.add_argument("--json", type=Path, help="also write the times to this file")
    parser.add_argument("--reports", action="store_true", help="print what each kernel tried")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the cubins here")
    parser.add_argument("--compile-only", action="store_true", help="stop at the cubins")
    options = parser.parse_args()
    modules = find_modules(options.folders)
    if not modules:
        parser.error("these folders hold nothing from prepare.py")
    with tempfile.TemporaryDirectory() as scratch:
        work = options.keep or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        try:
            faults = benchmark(modules, work, options)
        except GPUError as error:
            faults = [f"{error}; --compile-only needs no GPU"]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
