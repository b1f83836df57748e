#!/usr/bin/env python3
"""Times Numba's kernels and launches with nvvmify.numba.enable(), against Numba alone.

The exit status is 1 if a kernel gives another result than Numba's, before or after it has settled.
"""

import argparse
import functools
import re
import sys
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import numpy
import nvvmify.numba
from launches import Scalar, parse_argument, parse_launch
from numba import cuda
from numba.cuda.dispatcher import _Kernel
from numba_source import KERNELS, Array, Kernel
from numba_tutorials import TUTORIALS
from turns import Times, tables, take_turns

TYPES = dict(i32=numpy.int32, f16=numpy.float16, f32=numpy.float32, f64=numpy.float64)


def host_value(argument: Array | str, random: Any) -> Any:
    if not isinstance(argument, Array):
        scalar = parse_argument(argument)
        assert isinstance(scalar, Scalar)
        return TYPES[scalar.type](scalar.values[0])
    bounds = [float(bound) for bound in (argument.values or "0").split("..")]
    values = bounds[0] + random.random(argument.shape, numpy.float32) * (bounds[-1] - bounds[0])
    return values.astype(TYPES[argument.type])


class Case:
    def __init__(self, kernel: Kernel) -> None:
        self.settings = parse_launch(f"kernel {kernel.settings}")
        self.function = kernel.function
        random = numpy.random.default_rng(1)
        values = [host_value(argument, random) for argument in kernel.arguments]
        self.inputs = [cuda.to_device(value) if value.ndim else value for value in values]
        self.arguments = [cuda.device_array_like(a) if a.ndim else a for a in self.inputs]
        self.launches: dict[str, Callable[[], None]] = {}

    def compile(self, side: str) -> None:
        configured = cuda.jit(self.function)[self.settings.grid, self.settings.block]
        self.launches[side] = functools.partial(configured, *self.arguments)
        self.reset()
        self.launches[side]()

    def reset(self) -> list[Any]:
        pairs = [pair for pair in zip(self.arguments, self.inputs, strict=True) if pair[0].ndim]
        for array, initial in pairs:
            array.copy_to_device(initial)
        return [array for array, _ in pairs]

    def results(self, side: str) -> list[Any]:
        arrays = self.reset()
        self.launches[side]()
        return [array.copy_to_host() for array in arrays]

    def gives(self, expected: list[Any]) -> bool:
        return all(
            numpy.array_equal(ours, theirs)
            or numpy.allclose(ours, theirs, 0, self.settings.tolerance * float(abs(theirs).max()))
            for ours, theirs in zip(self.results("nvvmify"), expected, strict=True)
        )


def pause() -> None:
    for _ in range(20):
        cuda.nanosleep(100_000)


def gpu_seconds(launch: Callable[[], None], wait: Callable[[], None]) -> float:
    """The launches queue up behind a wait, so that the host's speed doesn't count."""
    start, end, count = cuda.event(), cuda.event(), 10
    wait()
    start.record()
    for _ in range(count):
        launch()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1e3 / count


def host_seconds(launch: Callable[[], None], method: Any) -> float:
    count = 200
    cuda.synchronize()
    with mock.patch.object(_Kernel, "launch", method):
        start = time.perf_counter()
        for _ in range(count):
            launch()
        return (time.perf_counter() - start) / count


def settle(launch: Callable[[], None]) -> None:
    launch()
    while not nvvmify.numba.settle():
        for _ in range(10):
            launch()


def small(kernel: Kernel) -> Kernel:
    """The same kernel with too little work to keep the host waiting."""
    arguments = tuple(
        Array(a.type, tuple(min(n, 16) for n in a.shape), a.values) if isinstance(a, Array) else a
        for a in kernel.arguments
    )
    return Kernel(kernel.function, "grid=128 block=16", arguments)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernels", default="", help="a regular expression for their names")
    parser.add_argument("--rounds", type=int, default=15, help="samples of each side")
    options = parser.parse_args()
    cuda.config.CUDA_LOW_OCCUPANCY_WARNINGS = False
    chosen = [k for k in TUTORIALS + KERNELS if re.search(options.kernels, k.function.__name__)]
    cases = {kernel.function.__name__: Case(kernel) for kernel in chosen}
    short = {kernel.function.__name__: Case(small(kernel)) for kernel in TUTORIALS[:4]}
    wait = cuda.jit(pause)[1, 1]
    wait()
    for case in (*cases.values(), *short.values()):
        case.compile("own")
        case.compile("again")
    methods = {"own": _Kernel.launch, "again": _Kernel.launch}
    nvvmify.numba.enable()
    methods["nvvmify"] = _Kernel.launch

    wrong = []
    kernels: dict[str, Times] = {}
    for name, case in cases.items():
        expected = case.results("own")
        case.compile("nvvmify")
        was_right = case.gives(expected)
        settle(case.launches["nvvmify"])
        if not (was_right and case.gives(expected)):
            wrong.append(name)
        samplers = {s: functools.partial(gpu_seconds, f, wait) for s, f in case.launches.items()}
        kernels[name] = take_turns(samplers, options.rounds)
    launches: dict[str, Times] = {}
    for name, case in short.items():
        case.compile("nvvmify")
        for stage in ("at first", "settled"):
            samplers = {
                s: functools.partial(host_seconds, f, methods[s]) for s, f in case.launches.items()
            }
            launches[f"{name}, {stage}"] = take_turns(samplers, options.rounds)
            settle(case.launches["nvvmify"])
    print("Kernels", tables(kernels), "Launches", tables(launches), sep="\n\n")
    for name in wrong:
        print(f"error: {name} gives another result than Numba's", file=sys.stderr)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
