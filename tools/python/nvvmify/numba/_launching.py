"""Sends the launches of Numba's kernels through nvvmify's runtime."""

import functools
import os
import weakref
from typing import Any

import numpy
from numba import cuda
from numba.cuda.dispatcher import _Kernel

from .. import Artifact, Error, Kernel, Module
from ._compiling import CodeLibrary, toolkit

_STREAM_PER_THREAD = 2

_numbas_launch = _Kernel.launch
_loaded: weakref.WeakKeyDictionary[Any, None] = weakref.WeakKeyDictionary()
"""Each _Counterpart, in the order of the first launches."""


class _Counterpart:
    """Our copy of one of Numba's modules. That holds it, so it goes before the context is reset."""

    def __init__(self, artifact: Artifact, name: str) -> None:
        self.module = Module(artifact, cuda_path=toolkit())
        self.kernel = self.module.kernel(name)
        # A traceback may keep the kernel for longer.
        for handle in (self.kernel._handle, self.module._handle):
            weakref.finalize(self, handle.close)
        _loaded[self] = None


def modules() -> list[Module]:
    return [each.module for each in list(_loaded)]


@functools.cache
def _default_stream() -> int:
    variable = os.environ.get("CUDA_PYTHON_CUDA_PER_THREAD_DEFAULT_STREAM", "0")
    is_per_thread = cuda.config.CUDA_PER_THREAD_DEFAULT_STREAM or variable not in ("", "0")
    return _STREAM_PER_THREAD if is_per_thread else 0


def _load(compiled: Any) -> _Counterpart | None:
    library = compiled._codelibrary
    artifact = library.artifact() if isinstance(library, CodeLibrary) else None
    if not artifact or getattr(compiled, "shared_memory_carveout", None) is not None:
        return None
    return _Counterpart(artifact, compiled.entry_name)


def _our_kernel(compiled: Any) -> Kernel | None:
    holder = compiled._codelibrary.get_cufunc().module
    ours: _Counterpart | None
    try:
        ours = holder.nvvmify_counterpart
    except AttributeError:
        ours = holder.nvvmify_counterpart = _load(compiled)
    except ReferenceError:
        return None
    return ours.kernel if ours else None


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
    kernel = _our_kernel(self)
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
