"""The capsules of DLPack, in both directions."""

import ctypes
import sys
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint32, c_uint64, c_void_p, py_object
from typing import Any

from ._native import Handle, get

CUDA, PINNED_HOST, MANAGED = 2, 3, 13
_NAME, _VERSIONED_NAME = b"dltensor", b"dltensor_versioned"
_UNVERSIONED, _NO_WAIT = 1, 2

_Deleter = ctypes.CFUNCTYPE(None, c_void_p)


class _Tensor(ctypes.Structure):
    _fields_ = [
        ("data", c_uint64),
        ("device", c_int32 * 2),
        ("dimensions", c_int32),
        ("type", c_uint32),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    ]


class _Unversioned(ctypes.Structure):
    _fields_ = [("tensor", _Tensor), ("context", c_void_p), ("deleter", _Deleter)]


class _Versioned(ctypes.Structure):
    _fields_ = [
        ("major", c_uint32),
        ("minor", c_uint32),
        ("context", c_void_p),
        ("deleter", _Deleter),
        ("flags", c_uint64),
        ("tensor", _Tensor),
    ]


def _python_function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


_new_capsule = _python_function("PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
_name_of = _python_function("PyCapsule_GetName", c_char_p, py_object)
_pointer_of = _python_function("PyCapsule_GetPointer", c_void_p, py_object, c_char_p)


def _open(capsule: object) -> Any:
    """The managed tensor, or None if a consumer has taken it."""
    name = _name_of(capsule)
    if name not in (_NAME, _VERSIONED_NAME):
        return None
    return (_Unversioned if name == _NAME else _Versioned).from_address(_pointer_of(capsule, name))


def is_on_gpu(array: Any) -> bool:
    """Whether this offers DLPack, for memory that a kernel can reach."""
    where = getattr(array, "__dlpack_device__", None)
    return where is not None and where()[0] in (CUDA, PINNED_HOST, MANAGED)


def describe(array: Any, stream: int) -> tuple[int, Sequence[int], Sequence[int] | None]:
    """An array's address, shape and strides. Its producer has the stream wait for its writes."""
    # DLPack spells the default stream as 1, and pinned memory is on no stream.
    on = None if array.__dlpack_device__()[0] == PINNED_HOST else stream or 1
    try:
        capsule = array.__dlpack__(stream=on, max_version=(1, 0))
    except TypeError:
        capsule = array.__dlpack__(stream=on)
    # The capsule stays unused, and so lets go of the tensor by itself.
    managed = _open(capsule)
    if managed is None or getattr(managed, "major", 1) != 1:
        raise ValueError("its __dlpack__ gives no tensor of DLPack 1")
    tensor = managed.tensor
    strides = tensor.strides[: tensor.dimensions] if tensor.strides else None
    shape = tensor.shape[: tensor.dimensions] if tensor.dimensions else ()
    return tensor.data + tensor.byte_offset, shape, strides


# A capsule's destructor may run while an exception is on its way, which a ctypes callback would
# lose. So ours have none, and are kept here until a consumer has taken them or nobody can.
_offered: dict[int, object] = {}


def release_unused() -> None:
    for key in list(_offered):
        capsule = _offered.pop(key, None)
        managed = capsule and _open(capsule)
        if not managed:
            continue
        alone = object()
        if sys.getrefcount(capsule) > sys.getrefcount(alone):
            _offered[key] = capsule
        elif _open(capsule):
            managed.deleter(ctypes.addressof(managed))


def export(buffer: Handle, *, versioned: bool, wait: bool) -> object:
    release_unused()
    flags = (0 if versioned else _UNVERSIONED) | (0 if wait else _NO_WAIT)
    tensor = get(c_void_p, "buffer_to_dlpack", buffer, flags)
    capsule: object = _new_capsule(tensor, _VERSIONED_NAME if versioned else _NAME, None)
    _offered[tensor] = capsule
    return capsule
