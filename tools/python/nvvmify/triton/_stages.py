"""Replaces Triton's last two stages, from LLVM IR to PTX and from PTX to a cubin."""

import dataclasses
import functools
import hashlib
from pathlib import Path
from typing import Any

from triton import knobs
from triton.backends.nvidia.compiler import CUDABackend, sm_arch_from_capability

from .. import Input, __version__, compile


@functools.cache
def identity() -> str:
    """For keys of caches. A cubin names the versions of the compilers that made it."""
    cubin = compile("define ptx_kernel void @k() { ret void }", arch="sm_80")
    return f"nvvmify-{__version__}-{hashlib.sha256(cubin.data).hexdigest()[:16]}"


def _is_for_triton(path: str) -> bool:
    return Path(path).suffix in (".bc", ".ll")


def _replace_stages(
    backend: Any, stages: dict[str, Any], options: Any, language: Any, capability: int
) -> None:
    arch = sm_arch_from_capability(backend.target.arch)
    linked = [Path(path) for _, path in options.extern_libs if not _is_for_triton(path)]

    def make_llir(module: Any, metadata: dict[str, Any]) -> Any:
        libraries = {name: path for name, path in options.extern_libs if _is_for_triton(path)}
        own = dataclasses.replace(options, extern_libs=libraries)
        return backend.make_llir(module, metadata, own, capability)

    def make_ptx(ir: str, metadata: dict[str, Any]) -> str:
        made = compile(
            Input(ir, "Triton's IR", "ir"),
            *linked,
            emit="ptx",
            arch=arch,
            fma=options.enable_fp_fusion,
            lto=bool(linked),
            cache=False,
        )
        metadata["name"] = next(iter(made.kernels.values())).symbol
        if knobs.nvidia.dump_nvptx:
            print(made.data.decode())
        return made.data.decode()

    def make_cubin(ptx: str, metadata: dict[str, Any]) -> bytes:
        # Triton's own ptxas may be older than libNVVM.
        made = compile(
            Input(ptx, metadata["name"], "ptx"),
            arch=arch,
            whole_program=True,
            line_info=not knobs.compilation.disable_line_info,
            opt_level=0 if knobs.nvidia.disable_ptxas_opt else None,
            ptxas_option=(options.ptx_options or "").split(),
            verbose=knobs.nvidia.dump_ptxas_log,
            cache=False,
        )
        if knobs.nvidia.dump_ptxas_log:
            print(made.log)
        return made.data

    stages.update(llir=make_llir, ptx=make_ptx, cubin=make_cubin)


@functools.cache
def install() -> None:
    earlier, tritons_hash = knobs.runtime.add_stages_inspection_hook, CUDABackend.hash
    own = identity()

    def hook(backend: Any, *arguments: Any) -> None:
        if isinstance(backend, CUDABackend):
            _replace_stages(backend, *arguments)
        if earlier:
            earlier(backend, *arguments)

    def key(backend: Any) -> str:
        # Triton's key ignores the hook, and somebody may since have replaced it.
        current = knobs.runtime.add_stages_inspection_hook
        mark = "" if current is None else own if current is hook else own + "-wrapped"
        return f"{tritons_hash(backend)}{mark}"

    knobs.runtime.add_stages_inspection_hook = hook
    CUDABackend.hash = key
