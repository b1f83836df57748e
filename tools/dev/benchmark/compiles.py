#!/usr/bin/env python3
"""Times compiles and cache hits beside nvcc and NVRTC, and measures growth and memory.

It needs no GPU, but it does need quiet cores. Every figure is a median.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import nvidia
from commands import HERE, CommandError, run
from report import table
from routes import Command, Module, nvcc

OWN_STAGES = ("parse", "passes", "write")


@dataclass
class Figure:
    what: str
    ours: float
    against: str
    theirs: float
    unit: str = "ms"

    def row(self) -> list[str]:
        scale = 1e3 if self.unit == "ms" else 1e-6
        ours, theirs = (f"{value * scale:.4g} {self.unit}" for value in (self.ours, self.theirs))
        return [self.what, ours, self.against, theirs, f"{self.ours / self.theirs:.3f}"]


def medians(rounds: int, *actions: Callable[[], object]) -> list[float]:
    """The actions take turns, after a round that is not counted."""
    samples: list[list[float]] = [[] for _ in actions]
    for _ in range(rounds + 1):
        for action, times in zip(actions, samples, strict=True):
            start = time.perf_counter()
            action()
            times.append(time.perf_counter() - start)
    return [statistics.median(times[1:]) for times in samples]


def peak_memory(*command: object) -> int:
    """The bytes that a command had resident at most."""
    words = list(map(str, command))
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ), 0)
    if status:
        raise CommandError(" ".join(words))
    return usage.ru_maxrss * 1024


def synthetic_module(kernels: int, steps: int) -> str:
    """Unoptimized IR with branches, stack slots, calls and operations that need lowering."""
    step = """
s{i}:
  %a{i} = load i32, ptr %slot
  %p{i} = getelementptr i32, ptr %data, i32 %a{i}
  %b{i} = load i32, ptr %p{i}
  %c{i} = call i32 @llvm.smax.i32(i32 %b{i}, i32 {i})
  %d{i} = icmp ult i32 %c{i}, %a{i}
  br i1 %d{i}, label %t{i}, label %s{next}
t{i}:
  %e{i} = sitofp i32 %c{i} to float
  %f{i} = fneg float %e{i}
  %g{i} = atomicrmw fadd ptr %p{i}, float %f{i} syncscope("device") monotonic
  store i32 %c{i}, ptr %slot
  br label %s{next}"""
    body = "".join(step.format(i=i, next=i + 1) for i in range(steps))
    entry = "  %slot = alloca i32\n  store i32 %start, ptr %slot\n  br label %s0"
    return "".join(
        f"define ptx_kernel void @k{k}(ptr %data, i32 %start) {{\n"
        f"{entry}{body}\ns{steps}:\n  ret void\n}}\n"
        for k in range(kernels)
    )


class Compiles:
    def __init__(self, prepared: Path, work: Path, rounds: int) -> None:
        self.prepared = prepared
        self.work = work
        self.rounds = rounds
        self.arch = Module(prepared / "core").arch
        self.tiny = prepared / "tiny/optimized.bc"
        self.thrust = prepared / "thrust/optimized.bc"

    def command(self, source: Path, *flags: str, output: str = "out.cubin") -> Command:
        arch = f"--arch={self.arch}"
        return ["nvvmify", "compile", source, arch, *flags, "-o", self.work / output]

    def in_process(self, source: Path, count: int, kind: str, option: str) -> tuple[float, float]:
        """The seconds of a compile, and of our own stages in it. The first does not count."""
        options = [f"arch={self.arch}", "time", option]
        runs = json.loads(run("nvvmify-repeat", count + 1, source, kind, *options))[1:]
        if any(result["hit"] == (option == "no-cache") for result in runs):
            raise CommandError(f"the cache did not act on {source} as '{option}' asks")
        own = (
            sum(t["seconds"] for t in result["report"]["times"] if t["stage"] in OWN_STAGES)
            for result in runs
        )
        return statistics.median(result["seconds"] for result in runs), statistics.median(own)

    def processes(self) -> Iterator[Figure]:
        core = self.prepared / "core/front.bc"
        commands = [
            [*nvcc(HERE / "kernels/core.cu", self.arch), "-o", self.work / "nvcc.cubin"],
            self.command(core, "--no-cache", "--jobs=1"),
            self.command(core, "--no-cache", "--jobs=2"),
            self.command(core, f"--cache-dir={self.work / 'cache'}"),
        ]
        peer, *ours = medians(self.rounds, *(partial(run, *command) for command in commands))
        for how, seconds in zip(("one thread", "two threads", "cache hit"), ours, strict=True):
            yield Figure(f"Twelve kernels as a process, {how}", seconds, "nvcc", peer)

    def jit(self) -> Iterator[Figure]:
        count = 10 * self.rounds
        run(*self.command(self.tiny, "--no-cache", "--emit=nvvm", output="tiny.bc"))
        source, bitcode = HERE / "kernels/tiny.cu", self.work / "tiny.bc"
        (nvrtc,) = medians(count, partial(nvidia.compile_cuda, source.read_bytes(), self.arch))
        (bare,) = medians(count, partial(nvidia.compile_nvvm, bitcode.read_bytes(), self.arch))
        cold, own = self.in_process(self.tiny, count, "cubin", "no-cache")
        hit, _ = self.in_process(self.tiny, count, "cubin", f"cache-dir={self.work / 'cache'}")
        yield Figure("A tiny kernel in process", cold, "NVRTC", nvrtc)
        yield Figure("The same in libNVVM and nvJitLink alone", bare, "NVRTC", nvrtc)
        yield Figure("A tiny kernel in process, cache hit", hit, "a cold compile", cold)
        yield Figure("Parsing, passes and writing: a tiny kernel", own, "a cold compile", cold)
        cold, own = self.in_process(self.thrust, 3, "cubin", "no-cache")
        yield Figure("Parsing, passes and writing: Thrust", own, "a cold compile", cold)

    def growth(self) -> Iterator[Figure]:
        """Memory counts from what the command needs for a tiny kernel."""
        flags = ["--no-cache", "--no-isolate", "--emit=nvvm"]
        floor = peak_memory(*self.command(self.tiny, *flags))

        def measure(kernels: int, steps: int) -> tuple[float, int]:
            source = self.work / "synthetic.ll"
            source.write_text(synthetic_module(kernels, steps))
            _, own = self.in_process(source, self.rounds, "nvvm", "no-cache")
            return own, peak_memory(*self.command(source, *flags)) - floor

        # A step is 11 instructions, so the largest modules are far beyond the processor's caches.
        for what, shapes in (
            ("kernels of 20 steps", {10: (10, 20), 100: (100, 20), 1000: (1000, 20)}),
            ("steps in one kernel", {200: (1, 200), 2000: (1, 2000), 20000: (1, 20000)}),
        ):
            sizes = [(count, *measure(*shape)) for count, shape in shapes.items()]
            for (few, time1, _), (many, time10, _) in pairwise(sizes):
                yield Figure(f"Our stages on {many} {what}: time", time10, str(few), time1)
            (few, _, memory1), (_, _, memory10) = sizes[-2:]
            yield Figure("The same: memory", memory10, str(few), memory1, "MB")

    def memory(self) -> Iterator[Figure]:
        flags = ["--no-cache", "--relaxed-atomics"]
        run(*self.command(self.thrust, *flags, "--emit=nvvm", output="thrust.bc"))
        python = [sys.executable, "-B", HERE / "nvidia.py", self.arch]
        bare = peak_memory(*python, self.work / "thrust.bc") - peak_memory(*python)
        ours = peak_memory(*self.command(self.thrust, *flags, "--no-isolate"))
        yield Figure("Peak memory: Thrust", ours, "libNVVM and nvJitLink alone", bare, "MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the build's prebuilt/benchmark")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    # Where there is a driver, nvJitLink and NVRTC would answer from its cache.
    os.environ["CUDA_CACHE_DISABLE"] = "1"
    rows, status = [["what", "nvvmify", "against", "", "ratio"]], 0
    with tempfile.TemporaryDirectory() as work:
        bench = Compiles(options.folder, Path(work), options.rounds)
        # A child's peak memory is at least its parent's, so those go first.
        for part in (bench.memory, bench.growth, bench.processes, bench.jit):
            try:
                rows += (figure.row() for figure in part())
            except CommandError as error:
                print(f"error: {error}", file=sys.stderr)
                status = 1
    print(table(rows))
    return status


if __name__ == "__main__":
    sys.exit(main())
