"""Small integers keep every product and sum exact."""

import random
import struct
import subprocess
from array import array

import nvvmify


def load(name, *command):
    return nvvmify.Module(nvvmify.compile(subprocess.check_output(command))).kernel(name)


def matrix(rows, columns):
    return [[random.randint(-4, 4) for _ in range(columns)] for _ in range(rows)]


def transposed(rows):
    return list(zip(*rows, strict=True))


def product(a, b):
    return [[sum(map(int.__mul__, row, column)) for column in transposed(b)] for row in a]


def upload(rows, pack):
    return nvvmify.Buffer.copy_of(b"".join(pack(x) for row in rows for x in row))


def download(buffer):
    return array("f", buffer.read()).tolist()


single, half = struct.Struct("f").pack, struct.Struct("e").pack
random.seed(1)

for flags, narrow in (((), half), (("--bfloat",), lambda x: single(x)[2:])):
    matmul = load("matmul", "example-matmul", *flags)
    for m, n, k in ((1, 1, 1), (64, 32, 96), (45, 70, 33)):
        a, b = matrix(m, k), matrix(k, n)
        c, sums = upload(matrix(m, n), single), upload([[0] * m], single)
        grid = (n + 31) // 32, (m + 31) // 32
        matmul.launch(m, n, k, upload(a, narrow), upload(b, narrow), c, sums, grid=grid, block=128)
        assert download(c) == sum(product(a, b), []), (flags, m, n, k)
        assert download(sums) == list(map(sum, product(a, b))), (flags, m, n, k)

a, b, c = (matrix(16, 16) for _ in range(3))
out = upload(transposed(c), single)
tiles = load("tiles", "builder-test", "tiles")
tiles.launch(upload(transposed(a), half), upload(transposed(b), half), out, block=32)
ab = product(a, b)
assert download(out) == [2 * (ab[i][j] + c[i][j]) for j in range(16) for i in range(16)]
