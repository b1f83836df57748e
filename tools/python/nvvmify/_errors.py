"""Exceptions, and the diagnostics that they carry."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """What happened, where, and what to do. Unknown parts are empty or zero."""

    text: str
    severity: str
    message: str
    hint: str
    module: str
    function: str
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """A failure in the library."""

    linker_info_log = ""
    linker_error_log = ""
    """Both logs are empty unless a linker ran."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)


class UsageError(Error, ValueError):
    """A bad option or argument."""


class InputError(Error):
    """An input is malformed, or can't be compiled or linked for the target."""


class ToolkitError(Error):
    """A piece of the CUDA toolkit is missing, or doesn't fit the others."""


class DriverError(Error):
    """There is no driver or GPU, or the driver refused."""


class InternalError(Error):
    """A bug in nvvmify or a library under it, such as a crash or a hang."""


class CancelledError(Error):
    """The caller cancelled the compile."""


class CompileWarning(UserWarning):
    """A warning from a compile or a link."""


class LaunchWarning(UserWarning):
    """A kernel may read other elements of an array than its caller means."""
