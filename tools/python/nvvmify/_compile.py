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
from typing import Any, Literal, Protocol

from . import _native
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
    """The result of compile() or link()."""

    data: bytes
    kernels: dict[str, Signature]
    """The kernels by their names in the input; CUDA C++ under LTO and cubins tell none."""
    diagnostics: tuple[Diagnostic, ...]
    log: str
    """What NVIDIA's libraries logged."""
    report: dict[str, Any]
    """Everything but the data: also renamed symbols, stats and times."""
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
        self.report = json.loads(info.report)
        self.from_cache = bool(info.from_cache)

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


@contextmanager
def _gather(
    kind: str, inputs: Sequence[Content | Input], options: Mapping[str, Option]
) -> Iterator[Handle]:
    """A program or a linker that holds the inputs."""
    folders = [p for p in sys.path if os.path.basename(p) in ("site-packages", "dist-packages")]
    settings = _native.settings({"site_packages": folders, **options})
    with closing(Handle(kind, f"{kind}_create", *settings)) as handle:
        for position, source in enumerate(inputs):
            _add(kind, handle, source if isinstance(source, Input) else Input(source), position)
        yield handle


def _warn(artifact: Artifact) -> Artifact:
    for diagnostic in artifact.diagnostics:
        if diagnostic.severity == "warning":
            warnings.warn(diagnostic.text, CompileWarning, stacklevel=3)
    return artifact


def compile(*inputs: Content | Input, emit: OutputKind = "cubin", **options: Option) -> Artifact:
    """Compiles IR and CUDA C++, and links them with any compiled inputs.

    A str is source text; name a file with a pathlib.Path. Options are those of the command,
    as in arch="sm_90", fast_math=True or define=["A=1", "B"].
    """
    with _gather("program", inputs, options) as program:
        handle = Handle("artifact", "program_compile", program, encode(emit))
    return _warn(Artifact(handle))


def link(*inputs: Content | Input, emit: OutputKind = "cubin", **options: Option) -> Artifact:
    """Links PTX, cubins, fatbins, LTO-IR, host objects and archives."""
    with _gather("linker", inputs, options) as linker:
        handle = Handle("artifact", "linker_link", linker, encode(emit))
    return _warn(Artifact(handle))


def check(*inputs: Content | Input, **options: Option) -> tuple[Diagnostic, ...]:
    """Raises an error that lists all that can't be compiled, or returns the warnings.

    This needs no CUDA.
    """
    with _gather("program", inputs, options) as program:
        return Artifact(Handle("artifact", "program_check", program)).diagnostics


def verify(*inputs: Content | Input, **options: Option) -> str:
    """Asks libNVVM's own verifier, and returns its log."""
    with _gather("program", inputs, options) as program:
        return Artifact(Handle("artifact", "program_verify", program)).log
