"""nvvmify.h, through ctypes, which releases the GIL during each call."""

import ctypes
import itertools
import os
import weakref
from collections.abc import Mapping, Sequence
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from . import _errors

_LIBRARY = "lib/libnvvmify.so.1"


def _find_prefix() -> Path:
    """The folder of lib and bin: a wheel's package, a build tree, or a conda environment."""
    package = Path(__file__).resolve().parent
    for prefix in (package, (package / "../..").resolve(), (package / "../../../..").resolve()):
        if (prefix / _LIBRARY).exists():
            return prefix
    raise ImportError(
        f"there is no {package / _LIBRARY}: install this package with pip, "
        "or put a build tree's python folder on PYTHONPATH"
    )


PREFIX = _find_prefix()
library = ctypes.CDLL(str(PREFIX / _LIBRARY))

LAZY = MANAGED = NON_BLOCKING = SURFACES = 1
PARAMETER_KINDS = ("bytes", "pointer", "integer", "float")


class Diagnostic(ctypes.Structure):
    STRINGS = ("text", "severity", "message", "hint", "module", "function", "file")
    _fields_ = [*((name, c_char_p) for name in STRINGS), ("line", c_uint), ("column", c_uint)]

    def convert(self) -> _errors.Diagnostic:
        strings = {name: decode(getattr(self, name)) for name in self.STRINGS}
        return _errors.Diagnostic(**strings, line=self.line, column=self.column)


class Parameter(ctypes.Structure):
    _fields_ = [
        ("type", c_char_p),
        ("offset", c_size_t),
        ("size", c_size_t),
        ("alignment", c_size_t),
        ("kind", c_int),
    ]


class Signature(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("symbol", c_char_p),
        ("parameters", POINTER(Parameter)),
        ("parameter_count", c_size_t),
    ]


class LinkerLogs(ctypes.Structure):
    _fields_ = [("info", c_char_p), ("errors", c_char_p)]


class ArtifactInfo(ctypes.Structure):
    _fields_ = [
        ("data", c_void_p),
        ("size", c_size_t),
        ("log", c_char_p),
        ("report", c_char_p),
        ("diagnostics", POINTER(POINTER(Diagnostic))),
        ("diagnostic_count", c_size_t),
        ("kernels", POINTER(POINTER(Signature))),
        ("kernel_count", c_size_t),
        ("from_cache", c_int),
        ("linker_logs", LinkerLogs),
    ]


class ModuleInfo(ctypes.Structure):
    _fields_ = [("handle", c_void_p), ("log", c_char_p), ("jit_seconds", c_double)]


class KernelInfo(ctypes.Structure):
    _fields_ = [
        ("handle", c_void_p),
        ("signature", POINTER(Signature)),
        ("registers", c_uint),
        ("local_memory", c_uint),
        ("static_shared_memory", c_uint),
        ("constant_memory", c_uint),
        ("max_threads_per_block", c_uint),
        ("device", c_uint),
    ]


class BufferInfo(ctypes.Structure):
    _fields_ = [
        ("address", c_uint64),
        ("size", c_size_t),
        ("host_pointer", c_void_p),
        ("device", c_uint),
    ]


class DeviceInfo(ctypes.Structure):
    _fields_ = [("context", c_void_p), ("name", c_char_p), ("arch", c_char_p), ("ordinal", c_uint)]


class ArrayInfo(ctypes.Structure):
    _fields_ = [("handle", c_void_p), ("size", c_size_t)]


class HandleInfo(ctypes.Structure):
    """Of an event, a texture or a surface."""

    _fields_ = [("handle", c_uint64)]


library.nvvmify_version.restype = c_char_p
library.nvvmify_error_message.restype = c_char_p
library.nvvmify_error_diagnostic.restype = POINTER(Diagnostic)
library.nvvmify_error_linker_logs.restype = POINTER(LinkerLogs)

_ERRORS = {
    1: _errors.UsageError,
    2: _errors.InputError,
    3: _errors.ToolkitError,
    4: _errors.DriverError,
    6: _errors.CancelledError,
}


def decode(text: bytes) -> str:
    return text.decode(errors="backslashreplace")


def encode(text: str | os.PathLike[str]) -> bytes:
    result = os.fsencode(text)
    if b"\0" in result:
        raise _errors.UsageError(f"{text!r} holds a NUL")
    return result


def latest_error(status: int) -> _errors.Error:
    """The exception for the call that just failed on this thread."""
    message = decode(library.nvvmify_error_message())
    pointers = (library.nvvmify_error_diagnostic(c_size_t(i)) for i in itertools.count())
    diagnostics = [p.contents.convert() for p in itertools.takewhile(bool, pointers)]
    error = _ERRORS.get(status, _errors.InternalError)(message, diagnostics)
    logs = library.nvvmify_error_linker_logs().contents
    error.linker_info_log, error.linker_error_log = decode(logs.info), decode(logs.errors)
    return error


def call(function: str, *arguments: object) -> None:
    """Calls nvvmify_<function>. A Python int passes as a C int, so wrap sizes and addresses."""
    status = getattr(library, "nvvmify_" + function)(*arguments)
    if status:
        raise latest_error(status)


def get(kind: Any, function: str, *arguments: object) -> Any:
    """The value of a ctypes type that a function stores in its last argument."""
    result = kind()
    call(function, *arguments, ctypes.byref(result))
    return result.value


def choice(noun: str, name: str, names: Sequence[str]) -> int:
    """The position of a name among those that are allowed."""
    if name not in names:
        raise _errors.UsageError(f"unknown {noun} {name!r}; give one of {', '.join(names)}")
    return names.index(name)


def signed(value: int) -> c_int:
    if not -(1 << 31) <= value < 1 << 31:
        raise _errors.UsageError(f"{value} is out of range")
    return c_int(value)


def unsigned(value: int) -> c_uint:
    if not 0 <= value < 1 << 32:
        raise _errors.UsageError(f"{value} is out of range")
    return c_uint(value)


def size(value: int) -> c_size_t:
    if not 0 <= value < 1 << 64:
        raise _errors.UsageError(f"{value} is not a size")
    return c_size_t(value)


class Handle:
    """Owns the handle that a function stores in its last argument."""

    def __init__(self, kind: str, function: str, *arguments: object) -> None:
        self._kind = kind
        self._as_parameter_ = c_void_p()
        call(function, *arguments, ctypes.byref(self._as_parameter_))
        destroy = getattr(library, f"nvvmify_{kind}_destroy")
        self.close = weakref.finalize(self, destroy, self._as_parameter_)

    @property
    def value(self) -> int:
        return self._as_parameter_.value or 0

    def info(self, struct: type[ctypes.Structure]) -> Any:
        """The library's description of the object, which is valid until close()."""
        pointer = POINTER(struct)()
        call(f"{self._kind}_get_info", self, ctypes.byref(pointer))
        return pointer.contents


_Value = bool | int | float | str | os.PathLike[str]
Option = _Value | Sequence[_Value] | None


def settings(options: Mapping[str, Option]) -> tuple[ctypes.Array[c_char_p], c_size_t]:
    """Keyword arguments as the C API's array of options, and its length."""
    strings = []
    for key, option in options.items():
        if option is None:
            continue
        for value in option if isinstance(option, (list, tuple)) else [option]:
            text = str(value).lower() if isinstance(value, bool) else value
            text = os.fspath(text) if isinstance(text, os.PathLike) else text
            strings.append(encode(f"{key.replace('_', '-')}={text}"))
    return (c_char_p * len(strings))(*strings), c_size_t(len(strings))
