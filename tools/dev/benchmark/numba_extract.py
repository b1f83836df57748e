"""Writes down what Numba gives libNVVM and NVRTC for each kernel. It needs no GPU."""

import math
import re
import shutil
from pathlib import Path
from unittest import mock

from launches import Buffer, parse_argument
from numba import cuda
from numba.cuda import types
from numba.cuda.cudadrv import nvrtc, nvvm
from numba_source import KERNELS, Array, Kernel

TYPES = dict(i32=types.int32, f16=types.float16, f32=types.float32, f64=types.float64)


def numba_type(argument: Array | str) -> object:
    if isinstance(argument, Array):
        return types.Array(TYPES[argument.type], len(argument.shape), "C")
    return TYPES[parse_argument(argument).type]


def parameters(argument: Array | str) -> list[str]:
    """Numba passes an array as two owners, its size, its item size, data, shape and strides."""
    if not isinstance(argument, Array):
        return [argument]
    shape, size = argument.shape, math.prod(argument.shape)
    item = Buffer(argument.type, 1, None).size
    strides = [item * math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    data = f"{argument.type}[{size}]={argument.values}".removesuffix("=")
    return [
        "u64=0",
        "u64=0",
        f"i64={size}",
        f"i64={item}",
        data,
        *(f"i64={n}" for n in (*shape, *strides)),
    ]


def extract_kernel(kernel: Kernel, arch: str, folder: Path) -> None:
    number = int(re.sub(r"\D", "", arch))
    unit = nvvm.CompilationUnit
    with (
        mock.patch.object(unit, "add_module", autospec=True, side_effect=unit.add_module) as added,
        # Only the source is wanted, and compiling it would load the driver.
        mock.patch.object(nvrtc, "compile", return_value=(b"", "")) as compiled,
    ):
        signature = types.void(*map(numba_type, kernel.arguments))
        cuda.compile_all(
            kernel.function, signature, device=False, abi="numba", cc=divmod(number, 10)
        )
    modules = [call.args[1].decode() for call in added.call_args_list]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for index, module in enumerate(modules):
        (folder / f"{index}.ll").write_text(module)
    for index, call in enumerate(compiled.call_args_list):
        source = call.args[0]
        (folder / f"{index}.cu").write_text(source if isinstance(source, str) else source.decode())
    (symbol,) = re.findall(r'@"?(\w+)"?, !"kernel"', "".join(modules))
    words = [word for argument in kernel.arguments for word in parameters(argument)]
    (folder / "launches").write_text(f"LAUNCH: {symbol} {kernel.settings} {' '.join(words)}\n")
    (folder / "arch").write_text(arch)


def extract(arch: str, output: Path) -> None:
    for kernel in KERNELS:
        extract_kernel(kernel, arch, output / kernel.function.__name__)
