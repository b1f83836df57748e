"""Runs the programs that come with this package."""

import os
import signal
import sys

from ._native import PREFIX


def _run(program: str) -> None:
    # The command takes NVIDIA's wheels from the active Python, which should be this one.
    if sys.prefix != sys.base_prefix:
        os.environ["VIRTUAL_ENV"] = sys.prefix
    # Python ignores this signal, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    command = str(PREFIX / "bin" / program)
    os.execv(command, [command, *sys.argv[1:]])


def main() -> None:
    _run("nvvmify")


def _rust_linker() -> None:
    _run("nvvmify-rust-linker")


if __name__ == "__main__":
    main()
