#!/usr/bin/env python3
"""Writes the LLVM IR of some Triton kernels, with their launches, for prepare.py."""

# Triton's language has no types that a checker could follow.
# mypy: ignore-errors

import argparse
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


@triton.jit
def fused_gelu(x, bias, out, n):
    i = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    v = tl.load(x + i, mask=i < n).to(tl.float32) + tl.load(bias + i % 4096)
    tl.store(out + i, (0.5 * v * (1 + tl.erf(v * 0.70710678))).to(tl.bfloat16), mask=i < n)


@triton.jit
def layer_norm(x, weight, out, n):
    column = tl.arange(0, 2048)
    at, inside = tl.program_id(0) * n + column, column < n
    v = tl.load(x + at, mask=inside, other=0).to(tl.float32)
    v = tl.where(inside, v - tl.sum(v) / n, 0)
    v *= tl.rsqrt(tl.sum(v * v) / n + 1e-5) * tl.load(weight + column, mask=inside)
    tl.store(out + at, v.to(tl.float16), mask=inside)


@triton.jit
def dropout(x, out, seed):
    i = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    tl.store(out + i, tl.where(tl.rand(seed, i) > 0.25, tl.load(x + i) / 0.75, 0))


@triton.jit
def row_sort(x, out):
    i = tl.program_id(0) * 512 + tl.arange(0, 512)
    tl.store(out + i, tl.cumsum(tl.sort(tl.load(x + i)), 0))


@triton.jit
def block_matmul(a, b, out, n):
    rows = tl.program_id(0) * 128 + tl.arange(0, 128)[:, None]
    columns = tl.program_id(1) * 128 + tl.arange(0, 128)[None, :]
    k = tl.arange(0, 32)
    total = tl.zeros((128, 128), tl.float32)
    for start in range(0, n, 32):
        left = tl.load(a + rows * n + start + k[None, :])
        total = tl.dot(left, tl.load(b + (start + k[:, None]) * n + columns), total)
    tl.store(out + rows * n + columns, total.to(tl.float16))


@triton.jit
def attention(q, k, v, out, n):
    head, d = tl.program_id(1) * n * 64, tl.arange(0, 64)
    at = head + (tl.program_id(0) * 64 + d[:, None]) * 64 + d[None, :]
    query = tl.load(q + at)
    peak, norm = tl.full((64,), -1e30, tl.float32), tl.zeros((64,), tl.float32)
    total = tl.zeros((64, 64), tl.float32)
    for start in range(0, n, 64):
        scores = tl.dot(query, tl.load(k + head + (start + d[None, :]) * 64 + d[:, None])) * 0.18
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights, decay = tl.exp2(scores - higher[:, None]), tl.exp2(peak - higher)
        values = tl.load(v + head + (start + d[:, None]) * 64 + d[None, :])
        total = tl.dot(weights.to(tl.float16), values, total * decay[:, None])
        peak, norm = higher, norm * decay + tl.sum(weights, 1)
    tl.store(out + at, (total / norm[:, None]).to(tl.float16))


LAUNCHES = [
    (fused_gelu, "32K", "bf16[32M]=-3..3 f32[4K]=-1..1 bf16[32M] i32=32M"),
    (layer_norm, "16K", "f16[32M]=-2..2 f32[2K]=0..1 f16[32M] i32=2K"),
    (dropout, "16K", "f32[16M]=-1..1 f32[16M] i32=1024"),
    (row_sort, "8K", "i32[4M]=0..1000 i32[4M]"),
    (block_matmul, "32x32", "f16[16M]=-1..1 f16[16M]=-1..1 f16[16M] i32=4K"),
    (attention, "32x32", "f16[4M]=-1..1 f16[4M]=-1..1 f16[4M]=-1..1 f16[4M] i32=2K"),
]


def triton_type(argument: str) -> str:
    name = argument.split("=")[0].split("[")[0]
    return "*" * ("[" in argument) + ("fp" + name[1:] if name[0] == "f" else name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--capability", type=int, default=90)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for kernel, grid, arguments in LAUNCHES:
        signature = dict(zip(kernel.arg_names, map(triton_type, arguments.split()), strict=True))
        aligned = {(index,): [["tt.divisibility", 16]] for index in range(len(signature))}
        source = triton.compiler.ASTSource(kernel, signature, attrs=aligned)
        built = triton.compile(source, GPUTarget("cuda", options.capability, 32))
        # Triton adds two scratch pointers, which these kernels don't use.
        (options.folder / f"triton_{built.name}.ll").write_text(
            f"; LAUNCH: {built.name} grid={grid} block={32 * built.metadata.num_warps} "
            f"shared={built.metadata.shared} tolerance=2e-3 {arguments} u64=0 u64=0\n"
            + built.asm["llir"]
        )


if __name__ == "__main__":
    main()
