"""Compiles Numba's CUDA kernels with nvvmify, and for their launches."""

from pathlib import Path

from .. import ToolkitError, _tools

__all__ = ["adapt_report", "enable", "settle"]


def _require() -> None:
    _tools.require("numba_cuda", "numba-cuda", ("0.5", "0.30"))
    from numba import cuda

    if "numba_cuda" not in Path(cuda.__file__).parts:
        raise ToolkitError(
            f"numba.cuda is Numba's old built-in one, {cuda.__file__}, and not numba-cuda's. "
            "numba-cuda takes effect through a .pth file, so install it in this Python's "
            "site-packages, and not on PYTHONPATH"
        )


def enable() -> None:
    """Takes effect for all that Numba compiles from now on, in this process."""
    _require()
    from . import _compiling, _launching

    _compiling.install()
    _launching.install()


def settle() -> bool:
    """As Module.settle(), for all of Numba's kernels."""
    _require()
    from ._launching import modules

    answers = [module.settle() for module in modules()]
    return all(answers)


def adapt_report() -> str:
    """As Module.adapt_report(), for all of Numba's kernels."""
    _require()
    from ._launching import modules

    return "".join(module.adapt_report() for module in modules())
