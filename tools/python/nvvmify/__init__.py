"""Compiles LLVM IR with NVIDIA's libNVVM, links it, and launches its kernels."""

from . import _native
from ._cancel import Cancellation
from ._compile import (
    Artifact,
    Input,
    IRVersions,
    Parameter,
    Signature,
    check,
    compile,
    ir_versions,
    link,
    linker_backend,
    verify,
)
from ._device import (
    CoreDumpFlags,
    Device,
    Event,
    Stream,
    core_dump_flags,
    enable_core_dump,
    select_device,
    synchronize,
)
from ._errors import (
    CancelledError,
    CompileWarning,
    Diagnostic,
    DriverError,
    Error,
    InputError,
    InternalError,
    LaunchWarning,
    ToolkitError,
    UsageError,
)
from ._memory import Buffer, ManagedLocation, PointerAttributes, RangeAttributes
from ._runtime import Kernel, Module
from ._texture import Array, Surface, Texture

__version__: str = _native.library.nvvmify_version().decode()

__all__ = [
    "Array",
    "Artifact",
    "Buffer",
    "Cancellation",
    "CancelledError",
    "CompileWarning",
    "CoreDumpFlags",
    "Device",
    "Diagnostic",
    "DriverError",
    "Error",
    "Event",
    "IRVersions",
    "Input",
    "InputError",
    "InternalError",
    "Kernel",
    "LaunchWarning",
    "ManagedLocation",
    "Module",
    "Parameter",
    "PointerAttributes",
    "RangeAttributes",
    "Signature",
    "Stream",
    "Surface",
    "Texture",
    "ToolkitError",
    "UsageError",
    "check",
    "compile",
    "core_dump_flags",
    "enable_core_dump",
    "ir_versions",
    "link",
    "linker_backend",
    "select_device",
    "synchronize",
    "verify",
]
