"""Compiles Triton's kernels with nvvmify, and lets them call CUDA C++."""

import importlib.util
from typing import Any

from .. import _tools

__all__ = ["call", "enable"]


def enable() -> None:
    """Takes effect for all that Triton and torch.compile compile from now on, in this process."""
    _tools.require("triton", "Triton", ("3.6",))
    from . import _inductor, _stages

    _stages.install()
    if importlib.util.find_spec("torch"):
        _inductor.install()


def call(
    name: Any, result: Any, *arguments: Any, is_pure: Any = True, _semantic: Any = None
) -> Any:
    """In a kernel, calls an extern "C" device function on each element of the arguments.

    `result` is the type that it returns, such as tl.float32. Give its file in the launch's
    `extern_libs`. Unless `is_pure` is false, calls may be merged, moved or dropped.
    """
    from triton.language import core

    if _semantic is None:
        raise ValueError("nvvmify.triton.call is for use inside a @triton.jit function")
    name, result, is_pure = map(core._unwrap_if_constexpr, (name, result, is_pure))
    tensors = [_semantic.to_tensor(core._unwrap_if_constexpr(each)) for each in arguments]
    if not tensors:
        raise ValueError(f"the call of '{name}' needs an argument, to tell the result's shape")
    # Triton's own extern_elementwise would convert all arguments to one type.
    widest = tensors[0]
    for each in tensors:
        widest, _ = _semantic.broadcast_impl_value(widest, each)
    tensors = [_semantic.broadcast_impl_value(each, widest)[0] for each in tensors]
    shaped = widest.type.with_element_ty(result) if widest.type.is_block() else result
    symbols = {tuple(each.dtype for each in tensors): (name, result)}
    create = _semantic.builder.create_extern_elementwise
    return core.dispatch(create, "", "", tensors, symbols, shaped, is_pure, _semantic)


# This is what Triton's `builtin` does, which can't be imported before the version is checked.
call.__triton_builtin__ = True  # type: ignore[attr-defined]
