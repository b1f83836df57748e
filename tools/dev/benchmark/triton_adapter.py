#!/usr/bin/env python3
"""Times Triton's kernels and a torch.compile model with nvvmify.triton.enable(), and without.

The exit status is 1 if one gives another result than with Triton alone.
"""

# Triton's language has no types that a checker could follow.
# mypy: ignore-errors

import argparse
import functools
import re
import sys

import nvvmify.triton
import torch
import triton
import triton.language as tl
from frontends.triton_kernels import LAUNCHES
from launches import Scalar, parse_argument, parse_number
from turns import tables, take_turns

TYPES = dict(i32=torch.int32, f16=torch.float16, bf16=torch.bfloat16, f32=torch.float32)


@triton.jit
def add(x, y, out, n):
    i = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    tl.store(out + i, tl.load(x + i, mask=i < n) + tl.load(y + i, mask=i < n), mask=i < n)


@triton.jit
def softmax(x, out, n):
    column = tl.arange(0, 2048)
    at = tl.program_id(0) * n + column
    row = tl.load(x + at, mask=column < n, other=-float("inf"))
    powers = tl.exp(row - tl.max(row))
    tl.store(out + at, powers / tl.sum(powers), mask=column < n)


@triton.jit
def transpose(x, out, n):
    rows = tl.program_id(0) * 64 + tl.arange(0, 64)[:, None]
    columns = tl.program_id(1) * 64 + tl.arange(0, 64)[None, :]
    tl.store(out + columns * n + rows, tl.load(x + rows * n + columns))


@triton.jit
def histogram(x, counts):
    values = tl.load(x + tl.program_id(0) * 4096 + tl.arange(0, 4096))
    tl.atomic_add(counts + tl.arange(0, 64), tl.histogram(values, 64))


MORE = [
    (add, "16K", "f32[16M]=-1..1 f32[16M]=-1..1 f32[16M] i32=16M"),
    (softmax, "8K", "f32[16M]=-3..3 f32[16M] i32=2000"),
    (transpose, "64x64", "f32[16M]=-1..1 f32[16M] i32=4K"),
    (histogram, "4K", "i32[16M]=0..63 i32[64]=0"),
]


def value(text):
    argument = parse_argument(text)
    if isinstance(argument, Scalar):
        return int(argument.values[0])
    low, high = argument.bounds or (0, 0)
    return (low + torch.rand(argument.count, device="cuda") * (high - low)).to(TYPES[argument.type])


class KernelCase:
    def __init__(self, kernel, grid, arguments):
        self.function = kernel.fn
        self.grid = tuple(int(parse_number(extent)) for extent in grid.split("x"))
        self.arguments = [value(text) for text in arguments.split()]

    def build(self):
        """The results of a new compile, and a function that launches it."""
        launch = triton.jit(self.function)[self.grid]
        copies = [a.clone() if torch.is_tensor(a) else a for a in self.arguments]
        launch(*copies)
        return list(filter(torch.is_tensor, copies)), functools.partial(launch, *self.arguments)


class ModelCase:
    """A layer of a transformer, whose norms, activation and sums become Triton's kernels."""

    def __init__(self):
        nn = torch.nn
        layers = nn.LayerNorm(1024), nn.Linear(1024, 4096), nn.GELU(), nn.Linear(4096, 1024)
        self.block = nn.Sequential(*layers).cuda().half()
        self.input = torch.randn(8192, 1024, device="cuda").half()

    def forward(self, x):
        return torch.log_softmax(x + self.block(x), -1)

    def build(self):
        torch.compiler.reset()
        torch._inductor.utils.clear_caches()
        model = torch.no_grad()(torch.compile(self.forward))
        return [model(self.input)], functools.partial(model, self.input)


def capture(launch):
    """A graph of some launches, so that the host's speed doesn't count."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(10):
            launch()
    return graph


def seconds(graph):
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    graph.replay()
    start.record()
    graph.replay()
    end.record()
    end.synchronize()
    return start.elapsed_time(end) / 1e3 / 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernels", default="", help="a regular expression for their names")
    parser.add_argument("--rounds", type=int, default=21, help="samples of each side")
    options = parser.parse_args()
    torch.manual_seed(1)
    cases = {launch[0].__name__: KernelCase(*launch) for launch in LAUNCHES + MORE}
    cases["torch.compile"] = ModelCase()
    cases = {name: case for name, case in cases.items() if re.search(options.kernels, name)}
    # A graph doesn't keep its kernels loaded, so their launchers stay too.
    results, launchers, graphs = {}, [], {name: {} for name in cases}
    for side in ("own", "again", "nvvmify"):
        if side == "nvvmify":
            nvvmify.triton.enable()
        for name, case in cases.items():
            results[name, side], launch = case.build()
            launchers.append(launch)
            graphs[name][side] = capture(launch)

    times, status = {}, 0
    for name in cases:
        for ours, theirs in zip(results[name, "nvvmify"], results[name, "own"], strict=True):
            tolerance = torch.finfo(ours.dtype).eps * 4 if ours.is_floating_point() else 0
            if not torch.allclose(ours, theirs, 0, tolerance * float(theirs.abs().max())):
                print(f"error: {name} gives another result than Triton's", file=sys.stderr)
                status = 1
        samplers = {side: functools.partial(seconds, graph) for side, graph in graphs[name].items()}
        times[name] = take_turns(samplers, options.rounds)
    print(tables(times))
    return status


if __name__ == "__main__":
    sys.exit(main())
