#!/usr/bin/env python3
"""Times whole runs of kernels that adapt, beside nvcc's through the same launcher.

A run starts at loading the module, and ends when the GPU is done. "cold" has an empty cache, and
"again" is a new module with what the cold run left there. "one launch" loads, launches once and
unloads, with an empty cache.
"""

import argparse
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from adaptive import Adaptive
from commands import HERE, CommandError, run
from gpu import GPU, GPUError
from kernels import Bench
from launches import Launch
from report import summary, table
from routes import Module, nvcc


class Run:
    def __init__(self, gpu: GPU, launch: Launch, arguments: Sequence[bytes]) -> None:
        self.gpu, self.launch, self.arguments = gpu, launch, arguments
        self.gains_after: float | None = None

    def seconds(self, cubin: Path, cache: Path, counts: Sequence[int]) -> list[float]:
        """The time until each count of launches is done."""
        begin, times, done = time.perf_counter(), [], 0
        code = Adaptive(cubin, cache)
        start = code.bind(self.launch, self.arguments)
        self.gains_after = None
        for count in counts:
            while done < count:
                start()
                done += 1
                if (
                    done % 200 == 0
                    and not self.gains_after
                    and "now at" in code.module.adapt_report()
                ):
                    self.gains_after = time.perf_counter() - begin
            self.gpu.call("cuCtxSynchronize")
            times.append(time.perf_counter() - begin)
        return times

    def once(self, cubin: Path) -> float:
        """With the unloading, which stores what was seen."""
        with tempfile.TemporaryDirectory() as cache:
            begin = time.perf_counter()
            self.seconds(cubin, Path(cache), [1])
            return time.perf_counter() - begin


def benchmark(module: Module, work: Path, options: argparse.Namespace) -> None:
    cubins = {route: work / f"{route}.cubin" for route in ("nvcc", "adapt")}
    for route, cubin in cubins.items():
        run(*module.routes()[route], "-o", cubin)
    run(*nvcc(HERE / "buffers.cu", module.arch), "-o", work / "buffers.cubin")
    bench = Bench(GPU(), work / "buffers.cubin", 1)
    counts = [count for count in (10, 1000, 100000) if count <= options.launches]
    again = counts[:2]
    labels = [*(f"cold, {n}" for n in counts), *(f"again, {n}" for n in again)]
    rows = [["kernel", "gains after, s", "one launch loses, ms", *labels]]
    ratios: dict[str, dict[str, float]] = {label: {} for label in labels}
    waits, losses = [], []
    for launch in filter(lambda each: re.search(options.kernels, each.kernel), module.launches):
        buffers, live, arguments = bench.allocate(launch)
        for index, buffer in buffers.items():
            bench.fill(buffer, live[index], index)
        this, cache = Run(bench.gpu, launch, arguments), work / launch.kernel
        pairs = [[this.once(cubin) for cubin in cubins.values()] for _ in range(5)]
        losses.append(1e3 * statistics.median(ours - theirs for theirs, ours in pairs))
        theirs = this.seconds(cubins["nvcc"], cache, counts)
        ours = this.seconds(cubins["adapt"], cache, counts)
        wait = this.gains_after
        waits += [wait] if wait else []
        ours += this.seconds(cubins["adapt"], cache, again)
        rows.append([launch.kernel, f"{wait:.2f}" if wait else "never", f"{losses[-1]:.2f}"])
        for label, own, peer in zip(labels, ours, [*theirs, *theirs[:2]], strict=True):
            ratios[label][launch.kernel] = own / peer
            rows[-1].append(f"{own * 1e3:.1f} / {peer * 1e3:.1f}")
        print(*rows[-1], sep=", ", file=sys.stderr, flush=True)
        for address in live.values():
            bench.gpu.free(address)
    totals = [["launches", "kernels", "geometric mean", "median", "worst"]]
    totals += [[label, *summary(each)] for label, each in ratios.items()]
    print(bench.gpu.name, "Each pair is our ms / nvcc's.", table(rows), table(totals), sep="\n\n")
    for label, values in (("gains after, s", waits), ("one launch loses, ms", losses)):
        if values:
            figures = statistics.mean(values), statistics.median(values), max(values)
            print("{}: mean {:.2f}, median {:.2f}, worst {:.2f}".format(label, *figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one module from prepare.py")
    parser.add_argument("--kernels", default="", metavar="REGEX", help="time only these")
    parser.add_argument("--launches", type=int, default=100000, choices=(10, 1000, 100000))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        benchmark(Module(options.folder), Path(work), options)


if __name__ == "__main__":
    try:
        main()
    except (CommandError, GPUError, OSError) as error:
        sys.exit(f"error: {error}")
