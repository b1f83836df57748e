"""What a launch must know of other libraries' arrays."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from . import _dlpack


class View(NamedTuple):
    address: int
    is_contiguous: bool = True
    producer: int | None = None
    """The stream that may still be writing it."""


class Shortcut(NamedTuple):
    """How to read a common type with no protocol. The strings are expressions on `{0}`."""

    address: str
    applies: str = ""
    is_contiguous: str = ""
    producer: Callable[[int], int] | None = None
    """For a GPU's ordinal, the stream on which the type's library now works."""
    own_producer: str = ""
    """Or else the stream that the value itself tells of, or None."""


SHORTCUTS: dict[type, Shortcut] = {int: Shortcut("{0}"), type(None): Shortcut("0")}


@cache
def _torch_shortcut(torch: Any) -> Shortcut:
    current = getattr(torch._C, "_cuda_getCurrentRawStream", None) or (
        lambda device: torch.cuda.current_stream(device).cuda_stream
    )
    return Shortcut("{0}.data_ptr()", "{0}.is_cuda", "{0}.is_contiguous()", current)


@cache
def _cupy_shortcut(cupy: Any) -> Shortcut:
    flag = "_c_contiguous" if hasattr(cupy.ndarray, "_c_contiguous") else "flags.c_contiguous"
    current = cupy.cuda.get_current_stream
    return Shortcut("{0}.data.ptr", "", "{0}." + flag, lambda device: current(device).ptr)


_INTERFACE_SHORTCUT = Shortcut(
    address="{0}_interface['data'][0]",
    applies="({0}_interface := {0}.__cuda_array_interface__)",
    is_contiguous="(not {0}_interface.get('strides') or describes_rows({0}_interface))",
    own_producer="{0}_interface.get('stream')",
)


def _interface_suffices(value: object, interface: dict[str, Any]) -> bool:
    """Before version 3, it can't tell of a stream, and DLPack can."""
    return interface.get("version", 0) >= 3 or not _dlpack.is_on_gpu(value)


def shortcut(value: object) -> Shortcut | None:
    """One for all values of this one's type. It may raise AttributeError on others."""
    kind = type(value)
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    if issubclass(kind, getattr(torch, "Tensor", ())):
        return _torch_shortcut(torch)
    if issubclass(kind, getattr(cupy, "ndarray", ())):
        return _cupy_shortcut(cupy)
    if kind in SHORTCUTS or _is_tensor(value):
        return SHORTCUTS.get(kind)
    interface = getattr(value, "__cuda_array_interface__", None)
    return _INTERFACE_SHORTCUT if interface and _interface_suffices(value, interface) else None


def _is_contiguous(shape: Sequence[int], strides: Sequence[int] | None, item: int = 1) -> bool:
    """Whether the elements follow one another in row-major order."""
    if not strides or 0 in shape:
        return True
    for extent, stride in zip(reversed(shape), reversed(strides), strict=True):
        if extent != 1 and stride != item:
            return False
        item *= extent
    return True


def describes_rows(interface: dict[str, Any]) -> bool:
    """Whether an array with this __cuda_array_interface__ is contiguous."""
    strides = interface.get("strides")
    return not strides or _is_contiguous(
        interface["shape"], strides, int(interface["typestr"][2:].partition("[")[0])
    )


def _is_tensor(value: object) -> bool:
    return hasattr(type(value), "data_ptr") and hasattr(type(value), "is_cuda")


def _from_tensor(tensor: Any, device: int) -> View | None:
    """For PyTorch's tensors and their look-alikes. Gives None if a protocol tells more."""
    if not tensor.is_cuda and not tensor.is_pinned():
        raise TypeError("the tensor is not on a GPU")
    known = shortcut(tensor)
    if known and known.producer:
        return View(tensor.data_ptr(), tensor.is_contiguous(), known.producer(device))
    if tensor.is_cuda and (
        hasattr(tensor, "__cuda_array_interface__") or _dlpack.is_on_gpu(tensor)
    ):
        return None
    return View(tensor.data_ptr(), not hasattr(tensor, "is_contiguous") or tensor.is_contiguous())


def view(value: Any, stream: int, device: int) -> View | None:
    """Describes an array or None for a launch on that stream and GPU. Gives None for all else."""
    if value is None:
        return View(0)
    if _is_tensor(value) and (found := _from_tensor(value, device)):
        return found
    interface = getattr(value, "__cuda_array_interface__", None)
    if _dlpack.is_on_gpu(value) if interface is None else not _interface_suffices(value, interface):
        try:
            address, shape, strides = _dlpack.describe(value, stream)
            return View(address, _is_contiguous(shape, strides))
        except BufferError:
            if interface is None:
                raise
    if interface is None:
        return None
    return View(interface["data"][0], describes_rows(interface), interface.get("stream"))
