"""The kernels with which tutorials introduce Numba, each with a launch."""

import math
from collections.abc import Callable

from numba import cuda, float32
from numba_source import LINE, PLANE, SIDE, STRIDED, Array, Kernel, N, Tensor

TUTORIALS: list[Kernel] = []
VECTOR, SQUARE = Array("f32", (N,), "0..1"), Array("f32", (SIDE, SIDE), "0..1")


def kernel(settings: str, *arguments: Array | str) -> Callable[[Callable[..., None]], None]:
    return lambda function: TUTORIALS.append(Kernel(function, settings, arguments))


@kernel(LINE, VECTOR, VECTOR, Array("f32", (N,)))
def vector_add(a: Tensor, b: Tensor, out: Tensor) -> None:
    i = cuda.grid(1)
    if i < out.size:
        out[i] = a[i] + b[i]


@kernel(STRIDED, "f32=2", VECTOR, VECTOR)
def saxpy(a: float, x: Tensor, y: Tensor) -> None:
    for i in range(cuda.grid(1), x.shape[0], cuda.gridsize(1)):
        y[i] = a * x[i] + y[i]


@kernel("grid=256x256 block=16x16", SQUARE)
def increment_2d(a: Tensor) -> None:
    x, y = cuda.grid(2)
    if x < a.shape[0] and y < a.shape[1]:
        a[x, y] += 1


@kernel("grid=32x32 block=16x16", *[Array("f32", (512, 512), "0..1")] * 2, Array("f32", (512, 512)))
def naive_matmul(a: Tensor, b: Tensor, c: Tensor) -> None:
    i, j = cuda.grid(2)
    if i < c.shape[0] and j < c.shape[1]:
        total = 0.0
        for k in range(a.shape[1]):
            total += a[i, k] * b[k, j]
        c[i, j] = total


@kernel("grid=48x128 block=32x8", "f64=-2", "f64=1", "i32=50", Array("i32", (1024, 1536)))
def mandelbrot(low: float, high: float, limit: int, image: Tensor) -> None:
    x, y = cuda.grid(2)
    height, width = image.shape
    if x < width and y < height:
        c = complex(low + x * (high - low) / width, -1 + y * 2 / height)
        z, count = 0j, 0
        while count < limit and z.real * z.real + z.imag * z.imag < 4:
            z, count = z * z + c, count + 1
        image[y, x] = count


@kernel("grid=128x128 block=32x32", SQUARE, Array("f32", (SIDE, SIDE)))
def transpose(a: Tensor, out: Tensor) -> None:
    tile = cuda.shared.array((32, 33), float32)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    bx, by = cuda.blockIdx.x * 32, cuda.blockIdx.y * 32
    tile[ty, tx] = a[by + ty, bx + tx]
    cuda.syncthreads()
    out[bx + ty, by + tx] = tile[tx, ty]


@kernel(PLANE, Array("f32", (SIDE, SIDE, 3), "0..1"), Array("f32", (SIDE, SIDE)))
def grayscale(rgb: Tensor, gray: Tensor) -> None:
    x, y = cuda.grid(2)
    if y < gray.shape[0] and x < gray.shape[1]:
        gray[y, x] = 0.299 * rgb[y, x, 0] + 0.587 * rgb[y, x, 1] + 0.114 * rgb[y, x, 2]


@kernel(LINE, VECTOR, "i32=9", Array("f32", (N,), "0"))
def moving_average(values: Tensor, window: int, out: Tensor) -> None:
    i = cuda.grid(1)
    if i + window <= values.size:
        total = float32(0)
        for j in range(window):
            total += values[i + j]
        out[i] = total / window


@kernel(LINE, VECTOR, "f32=0.5", "f32=0.1", Array("f32", (N,)))
def gaussian(x: Tensor, mean: float, sigma: float, out: Tensor) -> None:
    i = cuda.grid(1)
    if i < x.size:
        out[i] = math.exp(-0.5 * ((x[i] - mean) / sigma) ** 2) / (sigma * math.sqrt(2 * math.pi))


@kernel(PLANE, Array("f32", (SIDE, 3), "0..1"), Array("f32", (SIDE, SIDE)))
def distances(points: Tensor, out: Tensor) -> None:
    j, i = cuda.grid(2)
    if i < out.shape[0] and j < out.shape[1]:
        total = float32(0)
        for k in range(points.shape[1]):
            total += (points[i, k] - points[j, k]) ** 2
        out[i, j] = math.sqrt(total)
