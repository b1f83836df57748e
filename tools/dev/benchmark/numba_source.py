"""Kernels as Numba's users write them, each with a launch."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numba import cuda, float32, int32

Tensor = Any


@dataclass(frozen=True)
class Array:
    """A contiguous array. Its values are as in launches.py, and an output has none."""

    type: str
    shape: tuple[int, ...]
    values: str = ""


@dataclass(frozen=True)
class Kernel:
    function: Callable[..., None]
    settings: str
    arguments: tuple[Array | str, ...]


KERNELS: list[Kernel] = []
N = 1 << 24
SIDE = 4096
TILE = 16
LINE = f"grid={N // 256} block=256"
STRIDED = "grid=2048 block=256"
PLANE = f"grid={SIDE // 32}x{SIDE // 8} block=32x8"


def kernel(settings: str, *arguments: Array | str) -> Callable[[Callable[..., None]], None]:
    return lambda function: KERNELS.append(Kernel(function, settings, arguments))


@kernel(STRIDED, Array("f32", (N,), "0..1"), Array("i32", (256,), "0"))
def histogram(values: Tensor, counts: Tensor) -> None:
    bins = cuda.shared.array(256, int32)
    bins[cuda.threadIdx.x] = 0
    cuda.syncthreads()
    for i in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        cuda.atomic.add(bins, min(int(values[i] * 256), 255), 1)
    cuda.syncthreads()
    cuda.atomic.add(counts, cuda.threadIdx.x, bins[cuda.threadIdx.x])


@kernel(
    LINE, Array("i32", (N,), "0..65535"), Array("f32", (N,), "0..1"), Array("f32", (65536,), "0")
)
def scatter_add(index: Tensor, values: Tensor, sums: Tensor) -> None:
    i = cuda.grid(1)
    if i < values.size:
        cuda.atomic.add(sums, index[i], values[i])


@kernel(f"{LINE} tolerance=2e-3", *[Array("f16", (N,), "-1..1")] * 2, Array("f16", (N,)))
def half_polynomial(x: Tensor, y: Tensor, out: Tensor) -> None:
    i = cuda.grid(1)
    if i < out.size:
        a, b = x[i], y[i]
        total = a
        for _ in range(8):
            total = total * a + b
        out[i] = total - b if total > b else b - total


@kernel(
    PLANE,
    Array("f32", (SIDE, SIDE), "0..1"),
    Array("f32", (5, 5), "0..1"),
    Array("f32", (SIDE, SIDE)),
)
def blur(image: Tensor, weights: Tensor, out: Tensor) -> None:
    x, y = cuda.grid(2)
    height, width = image.shape
    if y < height and x < width:
        total = float32(0)
        for dy in range(-2, 3):
            for dx in range(-2, 3):
                row = min(max(y + dy, 0), height - 1)
                column = min(max(x + dx, 0), width - 1)
                total += image[row, column] * weights[dy + 2, dx + 2]
        out[y, x] = total


@kernel(PLANE, Array("f64", (SIDE, SIDE), "0..1"), Array("f64", (SIDE, SIDE), "0"), "f64=0.2")
def heat(old: Tensor, new: Tensor, rate: float) -> None:
    x, y = cuda.grid(2)
    if 0 < y < old.shape[0] - 1 and 0 < x < old.shape[1] - 1:
        around = old[y - 1, x] + old[y + 1, x] + old[y, x - 1] + old[y, x + 1]
        new[y, x] = old[y, x] + rate * (around - 4 * old[y, x])


@kernel(
    "grid=64x64 block=16x16", *[Array("f32", (1024, 1024), "-1..1")] * 2, Array("f32", (1024, 1024))
)
def matmul(a: Tensor, b: Tensor, c: Tensor) -> None:
    a_tile = cuda.shared.array((TILE, TILE), float32)
    b_tile = cuda.shared.array((TILE, TILE), float32)
    x, y = cuda.grid(2)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    total = float32(0)
    for start in range(0, a.shape[1], TILE):
        a_tile[ty, tx] = a[y, start + tx]
        b_tile[ty, tx] = b[start + ty, x]
        cuda.syncthreads()
        for k in range(TILE):
            total += a_tile[ty, k] * b_tile[k, tx]
        cuda.syncthreads()
    c[y, x] = total


@kernel(STRIDED, Array("f32", (4 * N,), "0..1"), Array("f32", (2048,)))
def reduction(values: Tensor, sums: Tensor) -> None:
    partial = cuda.shared.array(256, float32)
    thread = cuda.threadIdx.x
    total = float32(0)
    for i in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        total += values[i]
    partial[thread] = total
    cuda.syncthreads()
    half = cuda.blockDim.x // 2
    while half > 0:
        if thread < half:
            partial[thread] += partial[thread + half]
        cuda.syncthreads()
        half //= 2
    if thread == 0:
        sums[cuda.blockIdx.x] = partial[0]


@kernel(LINE, Array("f32", (N + 8,), "0..1"), Array("f32", (N,)))
def running_median(values: Tensor, out: Tensor) -> None:
    i = cuda.grid(1)
    if i < out.size:
        window = cuda.local.array(9, float32)
        for count in range(9):
            value = values[i + count]
            place = count
            while place > 0 and window[place - 1] > value:
                window[place] = window[place - 1]
                place -= 1
            window[place] = value
        out[i] = window[4]


@kernel(
    LINE,
    *[Array("f32", (N,), "5..30")] * 2,
    Array("f32", (N,), "0.25..10"),
    Array("f32", (N,)),
    "f32=0.02",
    "f32=0.3",
)
def black_scholes(
    price: Tensor, strike: Tensor, years: Tensor, call: Tensor, rate: float, volatility: float
) -> None:
    i = cuda.grid(1)
    if i < call.size:
        spread = volatility * math.sqrt(years[i])
        d1 = (math.log(price[i] / strike[i]) + (rate + 0.5 * volatility**2) * years[i]) / spread
        n1 = 0.5 + 0.5 * math.erf(d1 / math.sqrt(2.0))
        n2 = 0.5 + 0.5 * math.erf((d1 - spread) / math.sqrt(2.0))
        call[i] = price[i] * n1 - strike[i] * math.exp(-rate * years[i]) * n2


@kernel(
    "grid=256 block=128 tolerance=1e-4",
    Array("f32", (32768, 3), "-1..1"),
    Array("f32", (4096,), "0..1"),
    Array("f32", (32768, 3)),
)
def gravity(position: Tensor, mass: Tensor, force: Tensor) -> None:
    i = cuda.grid(1)
    if i < force.shape[0]:
        fx = fy = fz = float32(0)
        for j in range(mass.size):
            dx = position[j, 0] - position[i, 0]
            dy = position[j, 1] - position[i, 1]
            dz = position[j, 2] - position[i, 2]
            squared = dx * dx + dy * dy + dz * dz + float32(1e-3)
            pull = mass[j] / (squared * math.sqrt(squared))
            fx += dx * pull
            fy += dy * pull
            fz += dz * pull
        force[i, 0], force[i, 1], force[i, 2] = fx, fy, fz
