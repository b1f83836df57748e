"""Compiles LLVM IR with NVIDIA's libNVVM, links it, and launches its kernels."""

from . import _native
from ._compile import Artifact, Input, Parameter, Signature, check, compile, link, verify
from ._errors import (
    CompileWarning,
    Diagnostic,
    DriverError,
    Error,
    InputError,
    InternalError,
    ToolkitError,
    UsageError,
)
from ._runtime import Buffer, Kernel, Module, select_device, synchronize

__version__: str = _native.library.nvvmify_version().decode()

__all__ = [
    "Artifact",
    "Buffer",
    "CompileWarning",
    "Diagnostic",
    "DriverError",
    "Error",
    "Input",
    "InputError",
    "InternalError",
    "Kernel",
    "Module",
    "Parameter",
    "Signature",
    "ToolkitError",
    "UsageError",
    "check",
    "compile",
    "link",
    "select_device",
    "synchronize",
    "verify",
]
