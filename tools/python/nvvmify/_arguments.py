"""Turns Python values into a kernel's parameter buffer."""

import operator
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ._compile import Parameter, Signature
from ._errors import UsageError

_FLOAT_CODES = {2: "e", 4: "f", 8: "d"}
_PLAIN_CODES = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "float": "f", "double": "d"}
_REJECTIONS = (struct.error, TypeError, ValueError, OverflowError, RuntimeError)


def _tensor_address(tensor: Any) -> int:
    if not tensor.is_cuda and not tensor.is_pinned():
        raise TypeError("the tensor is not on a GPU")
    address: int = tensor.data_ptr()
    return address


def _address_getter(value: Any) -> Callable[[Any], int] | None:
    """How to get the address of any array of this type. Attributes beat the generic protocol."""
    kind = type(value)
    if value is None:
        return lambda _: 0
    if hasattr(kind, "data_ptr") and hasattr(kind, "is_cuda"):
        return _tensor_address
    if kind.__module__.partition(".")[0] == "cupy" and kind.__name__ == "ndarray":
        return operator.attrgetter("data.ptr")
    if hasattr(value, "__cuda_array_interface__"):
        return lambda array: array.__cuda_array_interface__["data"][0]
    return None


ADDRESS_GETTERS: dict[type, Callable[[Any], int]] = {int: operator.index}
# The commonest arrays are worth saving a call for.
_TENSOR_TYPES: set[type] = set()


def _address(value: Any) -> int:
    getter = ADDRESS_GETTERS.get(type(value))
    if getter is None:
        getter = _address_getter(value)
        if getter is None:
            raise TypeError("give a GPU array, a Buffer, an address or None")
        ADDRESS_GETTERS[type(value)] = getter
        if getter is _tensor_address:
            _TENSOR_TYPES.add(type(value))
    return getter(value)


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
    if isinstance(value, int):
        return _integer(value, size, size * 8)
    if isinstance(value, float) and size in _FLOAT_CODES:
        return struct.pack(_FLOAT_CODES[size], value)
    is_array = type(value) in ADDRESS_GETTERS or _address_getter(value)
    data = struct.pack("Q", _address(value)) if is_array else memoryview(value).tobytes()
    if len(data) != size:
        raise ValueError(f"it has {len(data)} bytes, not {size}")
    return data


def _encode(parameter: Parameter, value: Any) -> bytes:
    if parameter.kind == "pointer":
        return struct.pack("Q", _address(value))
    if parameter.kind == "integer":
        return _integer(value, parameter.size, int(parameter.type[1:]))
    if parameter.type == "bfloat":
        return _bfloat(value)
    if parameter.kind == "float" and parameter.size in _FLOAT_CODES:
        return struct.pack(_FLOAT_CODES[parameter.size], value)
    if parameter.type and isinstance(value, (int, float)):
        raise TypeError("give bytes, a ctypes structure or a NumPy value")
    return _untyped(value, parameter.size)


class Packer:
    """Packs the arguments of one kernel.

    Usual values take one struct.pack. What that rejects goes the general way, which also
    explains what is wrong.
    """

    def __init__(self, signature: Signature) -> None:
        self._signature = signature
        self._pointers: list[int] = []
        self._encoded: list[tuple[int, Callable[[Any], bytes]]] = []
        layout = "="
        for index, parameter in enumerate(signature.parameters):
            layout += f"{parameter.offset - struct.calcsize(layout)}x"
            if parameter.kind == "pointer" and parameter.size == 8:
                layout += "Q"
                self._pointers.append(index)
            elif parameter.type in _PLAIN_CODES:
                layout += _PLAIN_CODES[parameter.type]
            else:
                layout += f"{parameter.size}s"
                self._encoded.append((index, partial(_encode, parameter)))
        self._pack = struct.Struct(layout).pack
        self.size = struct.calcsize(layout)

    def pack(self, arguments: Sequence[Any]) -> bytes:
        values = [*arguments]
        try:
            for index in self._pointers:
                value = values[index]
                kind = type(value)
                if kind in _TENSOR_TYPES and value.is_cuda:
                    values[index] = value.data_ptr()
                elif kind is not int:
                    values[index] = ADDRESS_GETTERS[kind](value)
            if self._encoded:
                for index, encode in self._encoded:
                    values[index] = encode(values[index])
            return self._pack(*values)
        except (LookupError, *_REJECTIONS):
            pass
        return self._pack_each(arguments)

    def _pack_each(self, arguments: Sequence[Any]) -> bytes:
        name, parameters = self._signature.name, self._signature.parameters
        types = [parameter.type or f"{parameter.size} bytes" for parameter in parameters]
        if len(arguments) != len(parameters):
            raise UsageError(
                f"kernel '{name}' takes ({', '.join(types)}), but the number of arguments is "
                f"{len(arguments)}"
            )
        buffer = b""
        for index, (parameter, value) in enumerate(zip(parameters, arguments, strict=True)):
            try:
                buffer = buffer.ljust(parameter.offset, b"\0") + _encode(parameter, value)
            except _REJECTIONS as error:
                raise UsageError(
                    f"kernel '{name}' takes {types[index]} as argument {index}, and this "
                    f"{type(value).__name__} won't do: {error}"
                ) from None
        return buffer


def stream_handle(stream: Any) -> int:
    """The CUstream of a PyTorch, CuPy or cuda.core stream, of an int, or of None."""
    if stream is None:
        return 0
    handle = getattr(stream, "cuda_stream", None)
    if handle is None:
        handle = getattr(stream, "ptr", stream)
    if not isinstance(handle, int) and hasattr(stream, "__cuda_stream__"):
        handle = stream.__cuda_stream__()[1]
    if not isinstance(handle, int):
        raise UsageError(f"a {type(stream).__name__} is not a CUDA stream")
    return handle
