"""Sends the launches of Numba's kernels through nvvmify's runtime."""

import functools
import os
import weakref
from typing import Any

import numpy
from numba import cuda
from numba.cuda.dispatcher import _Kernel

from .. import Error, Kernel, Module
from ._compiling import CodeLibrary, toolkit

_STREAM_PER_THREAD = 2

_numbas_launch = _Kernel.launch
_modules: weakref.WeakKeyDictionary[Any, Module] = weakref.WeakKeyDictionary()
"""By the kernel that they serve, in the order of their first launches."""


def modules() -> list[Module]:
    return list(_modules.values())


@functools.cache
def _default_stream() -> int:
    variable = os.environ.get("CUDA_PYTHON_CUDA_PER_THREAD_DEFAULT_STREAM", "0")
    is_per_thread = cuda.config.CUDA_PER_THREAD_DEFAULT_STREAM or variable not in ("", "0")
    return _STREAM_PER_THREAD if is_per_thread else 0


def _load(compiled: Any) -> Kernel | None:
    library = compiled._codelibrary
    artifact = library.artifact() if isinstance(library, CodeLibrary) else None
    if not artifact or getattr(compiled, "shared_memory_carveout", None) is not None:
        return None
    module = Module(artifact, cuda_path=toolkit())
    kernel = module.kernel(compiled.entry_name)
    _modules[kernel] = module
    return kernel


def _counterpart(compiled: Any) -> Kernel | None:
    """Numba's module holds it, so that it goes before its context is reset."""
    holder = compiled._codelibrary.get_cufunc().module
    kernel: Kernel | None
    try:
        kernel = holder.nvvmify_kernel
    except AttributeError:
        kernel = holder.nvvmify_kernel = _load(compiled)
    except ReferenceError:
        return None
    return kernel


def _number(value: Any) -> Any:
    """Numba has Python's and NumPy's numbers, and ctypes' numbers and pointers."""
    if hasattr(value, "value"):
        return 0 if value.value is None else value.value
    return int(value) if isinstance(value, numpy.bool_) else value


def _handle(stream: Any) -> int:
    return (stream and int(_number(stream.handle))) or _default_stream()


def _launch(
    self: Any, args: Any, griddim: Any, blockdim: Any, stream: Any = 0, sharedmem: int = 0
) -> None:
    kernel = _counterpart(self)
    if kernel is None:
        _numbas_launch(self, args, griddim, blockdim, stream, sharedmem)
        return
    copies_back: list[Any] = []
    values: list[Any] = []
    for kind, argument in zip(self.argument_types, args, strict=False):
        self._prepare_args(kind, argument, stream, copies_back, values)
    try:
        kernel.launch(
            *[value if type(value) is int else _number(value) for value in values],
            grid=griddim,
            block=blockdim,
            shared_memory=sharedmem,
            stream=_handle(stream),
        )
    except Error:
        # Nothing has run. Numba knows what else an argument may be, and what its users catch.
        _numbas_launch(self, args, griddim, blockdim, stream, sharedmem)
        return
    for copy_back in copies_back:
        copy_back()


def install() -> None:
    _Kernel.launch = _launch
