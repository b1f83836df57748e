"""Turns Python values into a kernel's parameter buffer."""

import operator
import struct
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from . import _arrays
from ._compile import Parameter, Signature
from ._errors import LaunchWarning, UsageError
from ._texture import Surface, Texture

_FLOAT_CODES = {2: "e", 4: "f", 8: "d"}
_PLAIN_CODES = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "float": "f", "double": "d"}
_REJECTIONS = (struct.error, TypeError, ValueError, OverflowError, RuntimeError, BufferError)

Packed = tuple[bytes, tuple[int | None, ...]]
"""A parameter buffer, and the streams that may still be writing its arrays."""
Pack = Callable[[Sequence[Any], int], Packed]
"""Takes the arguments, and the stream of the launch."""


def _integer(value: Any, size: int, bits: int) -> bytes:
    """IR's integers have no sign, so this takes the range of either."""
    number = operator.index(value)
    if not -(1 << bits - 1) <= number < 1 << bits:
        raise OverflowError(f"{number} is out of range")
    return (number % (1 << bits)).to_bytes(size, "little")


def _bfloat(value: Any) -> bytes:
    bits: int
    (bits,) = struct.unpack("I", struct.pack("f", value))
    rounded = struct.unpack("f", struct.pack("I", bits))[0]
    if rounded != value and rounded == rounded and not bits & 1:
        # Round to odd first, so that the two roundings act as one.
        bits += 1 if abs(value) > abs(rounded) else -1
    if rounded == rounded:
        bits += 0x7FFF + (bits >> 16 & 1)
    return (bits >> 16).to_bytes(2, "little")


def _untyped(value: Any, size: int) -> bytes:
    """For a struct, a vector, or a parameter of which only the size is known."""
    if isinstance(value, (int, Texture, Surface)):
        return _integer(value, size, size * 8)
    if isinstance(value, float) and size in _FLOAT_CODES:
        return struct.pack(_FLOAT_CODES[size], value)
    return memoryview(value).tobytes()


def _encode_value(parameter: Parameter, value: Any) -> bytes:
    """For anything but an array."""
    if parameter.kind == "pointer":
        if type(value) is not int:
            raise TypeError("give a GPU array, a Buffer, an address or None")
        return struct.pack("Q", value)
    if parameter.kind == "integer":
        return _integer(value, parameter.size, int(parameter.type[1:]))
    if parameter.type == "bfloat":
        return _bfloat(value)
    if parameter.kind == "float" and parameter.size in _FLOAT_CODES:
        return struct.pack(_FLOAT_CODES[parameter.size], value)
    if parameter.type and isinstance(value, (int, float)):
        raise TypeError("give bytes, a ctypes structure or a NumPy value")
    return _untyped(value, parameter.size)


def _may_be_array(parameter: Parameter) -> bool:
    return parameter.kind in ("pointer", "bytes")


def _callers_level() -> int:
    """The stack level, for a warning by our caller, of the first code outside this package."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    return level


class Packer:
    """Packs the arguments of one kernel.

    A launch takes a few microseconds, so even a loop over the arguments would show. For each set of
    array types, a function is written that tests for them and makes one call of struct.pack. What
    that rejects goes the general way, which also explains what is wrong.
    """

    pack: Pack
    """The function for the latest types."""

    def __init__(self, signature: Signature, device: int) -> None:
        self._signature, self._device = signature, device
        parameters = signature.parameters
        self.size = parameters[-1].offset + parameters[-1].size if parameters else 0
        self._arrays = [i for i, p in enumerate(parameters) if _may_be_array(p) and p.size == 8]
        self._warned: set[int] = set()
        self._written: dict[tuple[type, ...], Pack] = {}
        self.pack = self._dispatch

    def _dispatch(self, arguments: Sequence[Any], stream: int) -> Packed:
        if len(arguments) != len(self._signature.parameters):
            return self._pack_each(arguments, stream)
        kinds = tuple([type(arguments[index]) for index in self._arrays])
        if kinds not in self._written:
            self._written[kinds] = self._write(arguments)
        self.pack = pack = self._written[kinds]
        return pack(arguments, stream)

    def _shortcut(self, index: int, value: object) -> _arrays.Shortcut | None:
        parameter = self._signature.parameters[index]
        is_struct = parameter.kind == "bytes" and parameter.type
        if index not in self._arrays or (is_struct and type(value) is int):
            return None
        try:
            return _arrays.shortcut(value)
        except _REJECTIONS:
            return None

    def _write(self, examples: Sequence[Any]) -> Pack:
        scope: dict[str, Any] = {f"kind{index}": type(examples[index]) for index in self._arrays}
        layout, values, tests = "=", [], ["True"]
        producers: dict[object, str] = {}
        for index, parameter in enumerate(self._signature.parameters):
            name = f"a{index}"
            layout += f"{parameter.offset - struct.calcsize(layout)}x"
            known = self._shortcut(index, examples[index])
            if known:
                layout += "Q"
                values.append(known.address.format(name))
                wanted = (known.applies, "" if index in self._warned else known.is_contiguous)
                tests += [test.format(name) for test in wanted if test]
                if known.producer:
                    scope[f"producer{index}"] = known.producer
                    producers[known.producer] = f"producer{index}({self._device}),"
                elif known.own_producer:
                    producers[index] = known.own_producer.format(name) + ","
            elif parameter.type in _PLAIN_CODES:
                layout += _PLAIN_CODES[parameter.type]
                values.append(name)
            else:
                layout += f"{parameter.size}s"
                values.append(f"encode({index}, {name}, stream, found)")
        encodes = "s" in layout
        source = f"""def pack(arguments, stream):
            try:
                [{", ".join(f"a{index}" for index in range(len(values)))}] = arguments
                if {" or ".join(f"type(a{i}) is not kind{i}" for i in self._arrays) or "False"}:
                    return dispatch(arguments, stream)
                if {" and ".join(tests)}:
                    {"found = []" if encodes else ""}
                    data = pack_values({", ".join(values)})
                    return data, ({"".join(producers.values())}{"*found," if encodes else ""})
            except UsageError:
                raise
            except rejections:
                pass
            return pack_each(arguments, stream)"""
        scope.update(
            __package__=__package__,
            UsageError=UsageError,
            describes_rows=_arrays.describes_rows,
            dispatch=self._dispatch,
            encode=self._encode,
            pack_each=self._pack_each,
            pack_values=struct.Struct(layout).pack,
            rejections=(AttributeError, *_REJECTIONS),
        )
        exec(source, scope)
        pack: Pack = scope["pack"]
        return pack

    def _encode(self, index: int, value: Any, stream: int, producers: list[int]) -> bytes:
        parameter = self._signature.parameters[index]
        is_candidate = _may_be_array(parameter) and not isinstance(value, (int, float, bytes))
        view = _arrays.view(value, stream, self._device) if is_candidate else None
        data = struct.pack("Q", view.address) if view else _encode_value(parameter, value)
        if len(data) != parameter.size:
            raise ValueError(f"it has {len(data)} bytes, not {parameter.size}")
        if view and view.producer is not None:
            producers.append(view.producer)
        if view and not view.is_contiguous and index not in self._warned:
            self._warn(index)
        return data

    def _warn(self, index: int) -> None:
        warnings.warn(
            f"argument {index} of kernel '{self._signature.name}' is not contiguous in row-major "
            "order, and the kernel gets only its address; pass a contiguous copy or, if the "
            "kernel knows the strides, the address",
            LaunchWarning,
            stacklevel=_callers_level(),
        )
        self._warned.add(index)
        self._written.clear()
        self.pack = self._dispatch

    def _pack_each(self, arguments: Sequence[Any], stream: int) -> Packed:
        name, parameters = self._signature.name, self._signature.parameters
        types = [parameter.type or f"{parameter.size} bytes" for parameter in parameters]
        if len(arguments) != len(parameters):
            raise UsageError(
                f"kernel '{name}' takes ({', '.join(types)}), but the number of arguments is "
                f"{len(arguments)}"
            )
        buffer = b""
        producers: list[int] = []
        for index, (parameter, value) in enumerate(zip(parameters, arguments, strict=True)):
            try:
                buffer = buffer.ljust(parameter.offset, b"\0")
                buffer += self._encode(index, value, stream, producers)
            except _REJECTIONS as error:
                raise UsageError(
                    f"kernel '{name}' takes {types[index]} as argument {index}, and this "
                    f"{type(value).__name__} won't do: {error}"
                ) from None
        return buffer, tuple(producers)
