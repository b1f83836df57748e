"""Arrays, textures and surfaces."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Sequence
from typing import Any, Literal, get_args

from . import _native
from ._device import stream_argument
from ._errors import UsageError
from ._native import Handle, call

Format = Literal[
    "uint8", "uint16", "uint32", "int8", "int16", "int32", "float16", "float32",
    "unorm8", "unorm16", "snorm8", "snorm16", "unorm1010102",
]  # fmt: skip
AddressMode = Literal["wrap", "clamp", "mirror", "border"]

# nvvmify_texture_options, padded to its alignment.
_OPTIONS = struct.Struct("N3i4f2i0N")


class Array:
    """Memory that is laid out for textures and surfaces."""

    handle: int
    """The CUarray."""
    size: int
    """In bytes."""

    def __init__(
        self,
        format: Format,
        width: int,
        height: int = 0,
        depth: int = 0,
        *,
        channels: int | None = None,
        surfaces: bool = False,
    ) -> None:
        """Extents are in elements. There is one channel by default, and four in unorm1010102."""
        if channels is None:
            channels = 4 if format == "unorm1010102" else 1
        element = _native.encode(format), _native.unsigned(channels)
        extents = map(_native.size, (width, height, depth))
        flags = _native.SURFACES if surfaces else 0
        self._handle = Handle("array", "array_create", *element, *extents, flags)
        info = self._handle.info(_native.ArrayInfo)
        self.handle, self.size = info.handle, info.size

    def write(self, data: Any, *, stream: object = None) -> None:
        """Copies to the whole array, row after row, after the stream's earlier work."""
        source = memoryview(data).tobytes()
        call(
            "array_write", self._handle, source, _native.size(len(source)), stream_argument(stream)
        )

    def read(self, *, stream: object = None) -> bytes:
        target = ctypes.create_string_buffer(self.size)
        call("array_read", self._handle, target, _native.size(self.size), stream_argument(stream))
        return target.raw


class _View:
    handle: int
    """The CUtexObject or CUsurfObject. A kernel takes the object itself too."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self.handle = handle.info(_native.HandleInfo).handle

    def __index__(self) -> int:
        return self.handle


class Texture(_View):
    """A view for sampling. Integer formats read as integers, and the others as floats."""

    def __init__(
        self,
        array: Array,
        *,
        address_mode: AddressMode | Sequence[AddressMode] = "clamp",
        border_color: Sequence[float] = (0, 0, 0, 0),
        linear_filter: bool = False,
        normalized_coordinates: bool = False,
    ) -> None:
        """There is one address mode for all axes, or one each for x, y and z."""
        names = [address_mode] * 3 if isinstance(address_mode, str) else [*address_mode]
        if len(names) > 3 or len(border_color) != 4:
            raise UsageError("a texture has up to three address modes, and a color of four numbers")
        names += ["clamp"] * (3 - len(names))
        modes = [_native.choice("address mode", name, get_args(AddressMode)) for name in names]
        switches = bool(linear_filter), bool(normalized_coordinates)
        options = _OPTIONS.pack(_OPTIONS.size, *modes, *border_color, *switches)
        super().__init__(Handle("texture", "texture_create", array._handle, options))


class Surface(_View):
    """A view for loads and stores, of an array that allows surfaces."""

    def __init__(self, array: Array) -> None:
        super().__init__(Handle("surface", "surface_create", array._handle))
