"""Launches a stored saxpy against each of its facts, and then as they allow."""

import sys
from array import array
from pathlib import Path

import nvvmify

saxpy = nvvmify.Module(Path(sys.argv[1]).read_bytes()).kernel("saxpy")
x, y = (nvvmify.Buffer.copy_of(array("f", [1, 2, 3, 4])) for _ in range(2))
for block, *arguments in [
    (4, 5, 2.0, x, y),
    (4, 4, 3.0, x, y),
    (8, 4, 2.0, x, y),
    (4, 4, 2.0, x.address + 4, y),
    (4, 4, 2.0, x, x),
    (4, 4, 2.0, x, y),
]:
    try:
        saxpy.launch(*arguments, grid=1, block=block)
    except nvvmify.UsageError as error:
        print(error)
print(array("f", y.read()).tolist())
