"""torch.compile has caches of its own, and compiles in processes that lack Triton's hook."""

import functools
from typing import Any

from . import _stages


def _compile_in_worker(*arguments: Any) -> Any:
    from torch._inductor.runtime.compile_tasks import _worker_compile_triton

    _stages.install()
    return _worker_compile_triton(*arguments)


@functools.cache
def install() -> None:
    import torch.compiler.config
    import torch.utils._triton
    from torch._inductor import async_compile, config

    torch.compiler.config.cache_key_tag += _stages.identity()
    torch.utils._triton.triton_hash_with_backend.cache_clear()
    if hasattr(async_compile, "_worker_compile_triton"):
        async_compile._worker_compile_triton = _compile_in_worker
    else:
        config.compile_threads = 1
