#!/usr/bin/env python3
"""NVIDIA's compiler libraries, called directly: the peers of the compile benchmark.

As a program, `nvidia.py ARCH [BITCODE]` compiles NVVM bitcode to a cubin, or does nothing, so
that the memory that the libraries need can be measured.
"""

import ctypes
import functools
import sys
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

from commands import CommandError, cuda_root

JITLINK_INPUT_PTX = 2


@functools.cache
def library(name: str) -> ctypes.CDLL:
    for folder in ("lib64", "lib", "nvvm/lib64"):
        for path in sorted((cuda_root() / folder).glob(f"lib{name}.so*")):
            return ctypes.CDLL(str(path))
    raise CommandError(f"there is no lib{name}.so in {cuda_root()}")


def call(prefix: str, name: str, *arguments: object) -> None:
    if status := getattr(library(prefix), prefix + name)(*arguments):
        raise CommandError(f"{prefix}{name} failed with status {status}")


def flags(*words: str) -> tuple[int, object]:
    return len(words), (c_char_p * len(words))(*(word.encode() for word in words))


def fetch(prefix: str, getter: str, handle: c_void_p) -> bytes:
    size = c_size_t()
    call(prefix, getter + "Size", handle, byref(size))
    data = ctypes.create_string_buffer(size.value)
    call(prefix, getter, handle, data)
    return data.raw


def compile_cuda(source: bytes, arch: str) -> bytes:
    """With NVRTC."""
    program = c_void_p()
    call("nvrtc", "CreateProgram", byref(program), source, b"kernel.cu", 0, None, None)
    call("nvrtc", "CompileProgram", program, *flags(f"-arch={arch}"))
    cubin = fetch("nvrtc", "GetCUBIN", program)
    call("nvrtc", "DestroyProgram", byref(program))
    return cubin


def compile_nvvm(bitcode: bytes, arch: str) -> bytes:
    """With libNVVM and nvJitLink."""
    program, link = c_void_p(), c_void_p()
    call("nvvm", "CreateProgram", byref(program))
    call("nvvm", "AddModuleToProgram", program, bitcode, c_size_t(len(bitcode)), b"module")
    call("nvvm", "CompileProgram", program, *flags(arch.replace("sm_", "-arch=compute_")))
    ptx = fetch("nvvm", "GetCompiledResult", program)
    call("nvvm", "DestroyProgram", byref(program))
    call("nvJitLink", "Create", byref(link), *flags(f"-arch={arch}"))
    call("nvJitLink", "AddData", link, JITLINK_INPUT_PTX, ptx, c_size_t(len(ptx)), b"module")
    call("nvJitLink", "Complete", link)
    cubin = fetch("nvJitLink", "GetLinkedCubin", link)
    call("nvJitLink", "Destroy", byref(link))
    return cubin


if __name__ == "__main__" and len(sys.argv) > 2:
    compile_nvvm(Path(sys.argv[2]).read_bytes(), sys.argv[1])
