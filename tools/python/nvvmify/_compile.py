"""Compiling and linking."""

from __future__ import annotations

import ctypes
import json
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

from . import _native
from ._cancel import Cancellation, build
from ._errors import CompileWarning, Diagnostic, UsageError
from ._native import Handle, Option, call, decode, encode

InputKind = Literal["ir", "cuda", "ptx", "cubin", "fatbin", "ltoir", "object", "archive"]
OutputKind = Literal["llvm", "nvvm", "ptx", "ltoir", "cubin", "fatbin"]


class _LLVMLiteModule(Protocol):
    """llvmlite.ir.Module or llvmlite.binding.ModuleRef."""

    @property
    def triple(self) -> str: ...

    @property
    def data_layout(self) -> str: ...


@dataclass(frozen=True)
class Parameter:
    """A kernel parameter's place in the parameter buffer, in bytes."""

    kind: str
    """One of "pointer", "integer", "float" or "bytes"."""
    type: str
    """As the IR spells it, or empty if the IR is not known."""
    offset: int
    size: int
    alignment: int


@dataclass(frozen=True)
class Signature:
    """A kernel's names in the input and in the output, and its parameters."""

    name: str
    symbol: str
    parameters: tuple[Parameter, ...]


def convert_signature(native: _native.Signature) -> Signature:
    parameters = tuple(
        Parameter(_native.PARAMETER_KINDS[p.kind], decode(p.type), p.offset, p.size, p.alignment)
        for p in native.parameters[: native.parameter_count]
    )
    return Signature(os.fsdecode(native.name), decode(native.symbol), parameters)


class Artifact:
    """The result of compile() or link(). It can be pickled."""

    data: bytes
    kernels: dict[str, Signature]
    """The kernels by their names in the input; CUDA C++ under LTO and cubins tell none."""
    diagnostics: tuple[Diagnostic, ...]
    log: str
    """What NVIDIA's libraries logged."""
    linker_info_log: str
    linker_error_log: str
    """The linker's part of the log, with its two kinds apart."""
    from_cache: bool

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        info = handle.info(_native.ArtifactInfo)
        self.data = ctypes.string_at(info.data, info.size)
        signatures = (convert_signature(k.contents) for k in info.kernels[: info.kernel_count])
        self.kernels = {signature.name: signature for signature in signatures}
        self.diagnostics = tuple(
            d.contents.convert() for d in info.diagnostics[: info.diagnostic_count]
        )
        self.log = decode(info.log)
        logs = info.linker_logs
        self.linker_info_log, self.linker_error_log = decode(logs.info), decode(logs.errors)
        self._report = info.report
        self.from_cache = bool(info.from_cache)

    @cached_property
    def report(self) -> dict[str, Any]:
        """Everything but the data: also renamed symbols, stats and times."""
        return {**json.loads(self._report), "from_cache": self.from_cache}

    def __getstate__(self) -> dict[str, Any]:
        data = ctypes.c_void_p()
        size = _native.get(ctypes.c_size_t, "artifact_serialize", self._handle, ctypes.byref(data))
        return {"serialized": ctypes.string_at(data, size), "from_cache": self.from_cache}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        data = state["serialized"]
        Artifact.__init__(
            self, Handle("artifact", "artifact_deserialize", data, _native.size(len(data)))
        )
        self.from_cache = state["from_cache"]

    def __bytes__(self) -> bytes:
        return self.data

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the data atomically: a failure leaves the old file as it was."""
        call("artifact_save", self._handle, encode(path))


Content = str | bytes | bytearray | memoryview | os.PathLike[str] | Artifact | _LLVMLiteModule


@dataclass(frozen=True)
class Input:
    """An input with a name for messages, a kind that is not guessed, or lazy linking."""

    content: Content
    name: str | None = None
    kind: InputKind | None = None
    lazy: bool = False


def _read(content: Content) -> bytes:
    if isinstance(content, str):
        return content.encode()
    if isinstance(content, (bytes, bytearray, memoryview, Artifact)):
        return bytes(content)
    if isinstance(content, os.PathLike):
        with open(content, "rb") as file:
            return file.read()
    if hasattr(content, "triple") and hasattr(content, "data_layout"):
        return str(content).encode()
    raise TypeError(
        f"an input is text, bytes, a Path, an Artifact or an llvmlite module, "
        f"not {type(content).__name__}"
    )


def _add(kind: str, handle: Handle, source: Input, position: int) -> None:
    content = source.content
    if kind == "linker" and source.lazy:
        raise UsageError("only IR can be lazy, and link() takes none; use compile()")
    flags = [_native.LAZY if source.lazy else 0] if kind == "program" else []
    path = content if isinstance(content, os.PathLike) else None
    name = encode(source.name or path or f"<input {position}>")
    if path and not source.name and not source.kind:
        call(f"{kind}_add_file", handle, name, *flags)
    elif kind == "linker" and isinstance(content, Artifact):
        call("linker_add_artifact", handle, name, content._handle)
    else:
        data = _read(content)
        input_kind = encode(source.kind) if source.kind else None
        call(f"{kind}_add", handle, name, data, _native.size(len(data)), input_kind, *flags)


def _settings(options: Mapping[str, Option]) -> tuple[object, ...]:
    folders = [p for p in sys.path if os.path.basename(p) in ("site-packages", "dist-packages")]
    return _native.settings({"site_packages": folders, **options})


@contextmanager
def _gather(
    kind: str, inputs: Sequence[Content | Input], options: Mapping[str, Option]
) -> Iterator[Handle]:
    """A program or a linker that holds the inputs."""
    with closing(Handle(kind, f"{kind}_create", *_settings(options))) as handle:
        for position, source in enumerate(inputs):
            _add(kind, handle, source if isinstance(source, Input) else Input(source), position)
        yield handle


def _warn(artifact: Artifact) -> Artifact:
    for diagnostic in artifact.diagnostics:
        if diagnostic.severity == "warning":
            warnings.warn(diagnostic.text, CompileWarning, stacklevel=3)
    return artifact


def compile(
    *inputs: Content | Input,
    emit: OutputKind = "cubin",
    cancel: Cancellation | None = None,
    **options: Option,
) -> Artifact:
    """Compiles IR and CUDA C++, and links them with any compiled inputs.

    A str is source text; name a file with a pathlib.Path. Options are those of the command,
    as in arch="sm_90", fast_math=True or define=["A=1", "B"].
    """
    with _gather("program", inputs, options) as program:
        handle = build("program", "compile", program, cancel, encode(emit))
    return _warn(Artifact(handle))


def link(
    *inputs: Content | Input,
    emit: OutputKind = "cubin",
    cancel: Cancellation | None = None,
    **options: Option,
) -> Artifact:
    """Links PTX, cubins, fatbins, LTO-IR, host objects and archives."""
    with _gather("linker", inputs, options) as linker:
        handle = build("linker", "link", linker, cancel, encode(emit))
    return _warn(Artifact(handle))


def check(
    *inputs: Content | Input, cancel: Cancellation | None = None, **options: Option
) -> tuple[Diagnostic, ...]:
    """Raises an error that lists all that can't be compiled, or returns the warnings.

    This needs no CUDA.
    """
    with _gather("program", inputs, options) as program:
        return Artifact(build("program", "check", program, cancel)).diagnostics


def verify(*inputs: Content | Input, cancel: Cancellation | None = None, **options: Option) -> str:
    """Asks libNVVM's own verifier, and returns its log."""
    with _gather("program", inputs, options) as program:
        return Artifact(build("program", "verify", program, cancel)).log


def linker_backend(*inputs: Content | Input, **options: Option) -> str:
    """Which linker link() would use: "nvjitlink" or "driver"."""
    with _gather("linker", inputs, options) as linker:
        return decode(_native.get(ctypes.c_char_p, "linker_get_backend", linker))


class IRVersions(NamedTuple):
    """Each is a major and a minor number."""

    ir: tuple[int, int]
    debug: tuple[int, int]


def ir_versions(**options: Option) -> IRVersions:
    """The versions of NVVM IR and of its debug metadata that libNVVM reads."""
    numbers = (ctypes.c_int * 4)()
    call("get_ir_versions", *_settings(options), numbers)
    return IRVersions((numbers[0], numbers[1]), (numbers[2], numbers[3]))
