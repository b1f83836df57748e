"""Device and managed memory, and what the driver knows of an address."""

from __future__ import annotations

import ctypes
import weakref
from typing import Any, Literal, NamedTuple, get_args

from . import _arrays, _dlpack, _native
from ._device import Device, stream_argument
from ._errors import UsageError
from ._native import Handle, call

Location = int | Literal["host"]
"""A GPU's ordinal, or the host."""
Advice = Literal[
    "set_read_mostly",
    "unset_read_mostly",
    "set_preferred_location",
    "unset_preferred_location",
    "set_accessed_by",
    "unset_accessed_by",
]

_HOST, _NOWHERE = -1, -2
_LOCATION_TYPES = ("none", "device", "host", "host_numa", "host_numa_current")
_MEMORY_KINDS = ("unregistered", "pinned_host", "device", "managed")


def _location_argument(location: Location) -> ctypes.c_int:
    if isinstance(location, str):
        _native.choice("location", location, ["host"])
        return ctypes.c_int(_HOST)
    return _native.signed(location)


class ManagedLocation(NamedTuple):
    """A place for managed memory, as CUmemLocation tells it."""

    type: str
    """One of "none", "device", "host", "host_numa" or "host_numa_current"."""
    id: int
    """The ordinal of a GPU, or the number of a NUMA node."""


class RangeAttributes(NamedTuple):
    """What holds for all pages of a range of managed memory."""

    read_mostly: bool
    preferred_location: Location | None
    accessed_by: tuple[Location, ...]
    last_prefetch_location: Location | None


class Buffer:
    """Device or managed memory. CuPy, PyTorch and JAX can view it as an array of bytes."""

    address: int
    """The CUdeviceptr."""
    size: int
    managed: bool
    device: int
    """The ordinal of its GPU."""
    _was_exported = False

    def __init__(self, size: int, *, managed: bool = False) -> None:
        """Allocates memory, whose contents start undefined."""
        flags = _native.MANAGED if managed else 0
        self._adopt(Handle("buffer", "buffer_create", _native.size(size), flags))

    def _adopt(self, handle: Handle) -> Buffer:
        self._handle = handle
        info = handle.info(_native.BufferInfo)
        self.address, self.size, self.managed = info.address, info.size, bool(info.host_pointer)
        self.device = info.device
        return self

    @classmethod
    def copy_of(cls, data: Any, *, managed: bool = False) -> Buffer:
        """A new buffer with a copy of bytes, an array.array or a NumPy array."""
        buffer = cls(memoryview(data).nbytes, managed=managed)
        buffer.write(data)
        return buffer

    def write(self, data: Any, offset: int = 0, *, stream: object = None) -> None:
        """Copies to the buffer after the stream's earlier work, and waits."""
        source = data if isinstance(data, bytes) else memoryview(data).tobytes()
        self._copy("buffer_write", offset, source, len(source), stream)

    def read(self, *, stream: object = None) -> bytes:
        """Copies from the buffer after the stream's earlier work."""
        target = ctypes.create_string_buffer(self.size)
        self._copy("buffer_read", 0, target, self.size, stream)
        return target.raw

    def _copy(self, function: str, offset: int, host: object, size: int, stream: object) -> None:
        on = stream_argument(stream)
        call(function, self._handle, _native.size(offset), host, _native.size(size), on)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        data = (self.address, False)
        return {"version": 3, "shape": (self.size,), "typestr": "|u1", "data": data}

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.CUDA, self.device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        """Any stream may be writing a buffer, so this waits for them all, unless stream is -1."""
        if copy or (dl_device is not None and tuple(dl_device) != self.__dlpack_device__()):
            raise BufferError("a Buffer offers only itself, and no copy")
        if not self._was_exported:
            self._was_exported = True
            weakref.finalize(self, _dlpack.release_unused)
        versioned = max_version is not None and max_version[0] >= 1
        return _dlpack.export(self._handle, versioned=versioned, wait=stream != -1)

    def fill(self, byte: int, *, stream: object = None) -> None:
        """Queues setting every byte."""
        if not 0 <= byte <= 255:
            raise UsageError(f"{byte} is not a byte")
        call("buffer_fill", self._handle, byte, stream_argument(stream))

    def slice(self, offset: int, size: int) -> Buffer:
        """A part of this buffer, which keeps the whole alive."""
        extent = _native.size(offset), _native.size(size)
        return Buffer.__new__(Buffer)._adopt(
            Handle("buffer", "buffer_slice", self._handle, *extent)
        )

    def advise(self, advice: Advice, location: Location = "host") -> None:
        """This and the methods below are for managed memory."""
        number = _native.choice("advice", advice, get_args(Advice)) + 1
        call("buffer_advise", self._handle, number, _location_argument(location))

    def prefetch(self, location: Location, *, stream: object = None) -> None:
        call("buffer_prefetch", self._handle, _location_argument(location), stream_argument(stream))

    def _range_attribute(self, attribute: int, count: int = 1) -> list[int]:
        values = (ctypes.c_int * count)()
        call("buffer_get_range_attribute", self._handle, attribute, values, _native.size(count))
        return list(values)

    def _locations(self, attribute: int) -> tuple[Location, ...]:
        found = self._range_attribute(attribute, Device.count() + 1)
        return tuple("host" if each == _HOST else each for each in found if each != _NOWHERE)

    def range_attributes(self) -> RangeAttributes:
        return RangeAttributes(
            read_mostly=bool(self._range_attribute(1)[0]),
            preferred_location=next(iter(self._locations(2)), None),
            accessed_by=self._locations(3),
            last_prefetch_location=next(iter(self._locations(4)), None),
        )

    def _managed_location(self, type_attribute: int) -> ManagedLocation:
        [kind], [number] = map(self._range_attribute, (type_attribute, type_attribute + 1))
        return ManagedLocation(_LOCATION_TYPES[kind], number)

    def preferred_location(self) -> ManagedLocation:
        return self._managed_location(5)

    def last_prefetch_location(self) -> ManagedLocation:
        return self._managed_location(7)


_arrays.SHORTCUTS[Buffer] = _arrays.Shortcut("{0}.address")


class PointerAttributes:
    """What the driver knows of an address, whoever allocated it. Each property asks it anew."""

    def __init__(self, address: int) -> None:
        self._address = _native.size(address)

    def _get(self, attribute: int) -> int:
        return int(_native.get(ctypes.c_uint64, "pointer_get_attribute", self._address, attribute))

    @property
    def kind(self) -> str:
        """One of "unregistered", "pinned_host", "device" or "managed"."""
        return _MEMORY_KINDS[self._get(0)]

    @property
    def device(self) -> int:
        """This, base and size tell of the allocation, and are zero for unregistered memory."""
        return self._get(1)

    @property
    def base(self) -> int:
        return self._get(2)

    @property
    def size(self) -> int:
        return self._get(3)

    @property
    def mapping_base(self) -> int:
        """This and those below tell of physical memory, and fail for unregistered memory."""
        return self._get(4)

    @property
    def mapping_size(self) -> int:
        return self._get(5)

    @property
    def memory_block_id(self) -> int:
        return self._get(6)

    @property
    def allows_hardware_decompression(self) -> bool:
        return bool(self._get(7))
