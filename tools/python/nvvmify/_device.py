"""GPUs, streams and events."""

from __future__ import annotations

import ctypes
import enum
import os
from typing import Any

from . import _native
from ._errors import UsageError
from ._native import Handle, call, decode, encode, get


def select_device(ordinal: int) -> None:
    """Makes the primary context of a GPU current on this thread."""
    call("select_device", _native.unsigned(ordinal))


def synchronize() -> None:
    """Waits for all work in the current context, and raises an error if a kernel faulted."""
    call("synchronize")


class Device:
    """A GPU, through the context in which new objects are made when this one is."""

    ordinal: int
    name: str
    arch: str
    """As in "sm_90", or empty for a GPU that is newer than any known."""
    context: int
    """The CUcontext."""

    def __init__(self) -> None:
        self._handle = Handle("device", "device_get_current")
        info = self._handle.info(_native.DeviceInfo)
        self.ordinal, self.context = info.ordinal, info.context
        self.name, self.arch = decode(info.name), decode(info.arch)

    @staticmethod
    def count() -> int:
        return int(get(ctypes.c_uint, "device_count"))

    def attribute(self, attribute: int) -> int:
        """The value of a CUdevice_attribute."""
        number = _native.signed(int(attribute))
        return int(get(ctypes.c_int, "device_get_attribute", self._handle, number))

    def synchronize(self) -> None:
        call("device_synchronize", self._handle)


class CoreDumpFlags(enum.IntFlag):
    """What a core dump leaves out, as in CUCoredumpGenerationFlags."""

    SKIP_NON_RELOCATED_IMAGES = 1 << 0
    SKIP_GLOBAL_MEMORY = 1 << 1
    SKIP_SHARED_MEMORY = 1 << 2
    SKIP_LOCAL_MEMORY = 1 << 3
    SKIP_ABORT = 1 << 4
    SKIP_CONSTANT_MEMORY = 1 << 5


def enable_core_dump(path: str | os.PathLike[str], flags: int = 0) -> None:
    """Has a fault write a core dump, and not abort. Call it before anything uses a GPU."""
    call("enable_core_dump", encode(path), _native.unsigned(flags))


def core_dump_flags() -> CoreDumpFlags:
    """What a core dump would leave out."""
    return CoreDumpFlags(get(ctypes.c_uint, "get_core_dump_flags"))


def stream_handle(stream: Any) -> int:
    """The CUstream of a Stream, of a PyTorch, CuPy or cuda.core stream, of an int, or of None."""
    if stream is None:
        return 0
    if type(stream) is Stream:
        return stream.handle
    handle = getattr(stream, "cuda_stream", None)
    if handle is None:
        handle = getattr(stream, "ptr", stream)
    if not isinstance(handle, int) and hasattr(stream, "__cuda_stream__"):
        handle = stream.__cuda_stream__()[1]
    if not isinstance(handle, int):
        raise UsageError(f"a {type(stream).__name__} is not a CUDA stream")
    return handle


def stream_argument(stream: object) -> ctypes.c_void_p:
    return ctypes.c_void_p(stream_handle(stream))


class Stream:
    """A queue of work, which PyTorch, CuPy and cuda.core can use too."""

    handle: int
    """The CUstream."""

    def __init__(self, *, non_blocking: bool = False) -> None:
        """A non-blocking stream doesn't wait for the default stream."""
        owner = Handle("stream", "stream_create", _native.NON_BLOCKING if non_blocking else 0)
        self._owner: object = owner
        self.handle = owner.value

    @classmethod
    def borrow(cls, stream: object) -> Stream:
        """Any other stream of the current context, or None for the default one."""
        borrowed = cls.__new__(cls)
        borrowed._owner, borrowed.handle = stream, stream_handle(stream)
        return borrowed

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.handle

    def synchronize(self) -> None:
        call("stream_synchronize", stream_argument(self.handle))

    def is_done(self) -> bool:
        return bool(get(ctypes.c_int, "stream_is_done", stream_argument(self.handle)))

    def wait(self, event: Event) -> None:
        """Holds later work back until the event has happened."""
        call("stream_wait", stream_argument(self.handle), event._handle)


class Event:
    """A point in a stream."""

    handle: int
    """The CUevent."""

    def __init__(self) -> None:
        self._handle = Handle("event", "event_create")
        self.handle = self._handle.info(_native.HandleInfo).handle

    def record(self, stream: object = None) -> None:
        call("event_record", self._handle, stream_argument(stream))

    def synchronize(self) -> None:
        call("event_synchronize", self._handle)

    def is_done(self) -> bool:
        return bool(get(ctypes.c_int, "event_is_done", self._handle))

    def seconds_since(self, start: Event) -> float:
        """Waits for this event, and gives the GPU's time since the start."""
        return float(get(ctypes.c_double, "event_seconds_since", self._handle, start._handle))
