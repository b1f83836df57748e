"""Cancelling compiles, on request and on Ctrl-C."""

import ctypes
import threading
from collections.abc import Generator

from ._native import Handle, call, library

_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)


class Cancellation:
    """Cancels the compiles that were given it as `cancel`, from any thread."""

    def __init__(self) -> None:
        self._cancelled = False
        self._running: set[tuple[str, int]] = set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled

    def cancel(self) -> None:
        """Has each of them, running or yet to start, raise CancelledError."""
        self._cancelled = True
        for kind, handle in self._running.copy():
            # It is no error if that one has just ended.
            getattr(library, f"nvvmify_{kind}_cancel")(ctypes.c_void_p(handle))


class _SignalWatcher:
    """Lets Python's signal handlers run while the main thread waits in the library.

    They run whenever Python code does, so the library calls back. What a handler raises would be
    lost at the entry of a function, before any `try`. A generator resumes inside of its `try`.
    """

    def __init__(self) -> None:
        self.raised: BaseException | None = None
        answers = self._answers()
        next(answers)
        self.callback = _Callback(answers.send)

    def _answers(self) -> Generator[bool, None, None]:
        try:
            yield False
            while True:
                yield False
        except GeneratorExit:
            raise
        except BaseException as error:
            self.raised = error
        yield True


# A signal handler may compile too, and then needs a watcher of its own.
_idle_watchers: list[_SignalWatcher] = []


def build(
    kind: str, step: str, builder: Handle, cancel: Cancellation | None, *arguments: object
) -> Handle:
    """The artifact from a step of a program or a linker, unless that is cancelled."""
    watcher = None
    if threading.get_ident() == threading.main_thread().ident:
        watcher = _idle_watchers.pop() if _idle_watchers else _SignalWatcher()
        call(f"{kind}_cancel_when", builder, watcher.callback, None)
    if cancel is not None:
        if not isinstance(cancel, Cancellation):
            raise TypeError(f"cancel takes a Cancellation, not {type(cancel).__name__}")
        cancel._running.add((kind, builder.value))
        if cancel.cancelled:
            call(f"{kind}_cancel", builder)
    try:
        return Handle("artifact", f"{kind}_{step}", builder, *arguments)
    finally:
        if cancel is not None:
            cancel._running.discard((kind, builder.value))
        if watcher and watcher.raised:
            raise watcher.raised from None
        if watcher:
            _idle_watchers.append(watcher)
