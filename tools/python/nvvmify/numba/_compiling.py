"""Takes the place of libNVVM in Numba's code libraries.

Numba still links and loads, so all that it offers on a kernel goes on working. Only a kernel that
needs nothing else goes straight to a cubin, which then carries the IR for adapting.
"""

import functools
import re
import weakref
from pathlib import Path
from typing import Any

from numba.cuda import codegen
from numba.cuda.cuda_paths import get_cuda_paths
from numba.cuda.cudadrv import driver, nvvm
from numba.cuda.cudadrv.error import NvvmError

from .. import Artifact, Error, Input, InputError, compile
from .._compile import OutputKind

# Numba gives each function a variable that nothing on a GPU uses.
_HOST_VARIABLE = re.compile(r"^\.\w+ \.(global|const) (?!.*NumbaEnv)", re.MULTILINE)

_artifacts: weakref.WeakKeyDictionary[Any, dict[Any, Artifact]] = weakref.WeakKeyDictionary()
"""By code library, and by compute capability."""


@functools.cache
def toolkit() -> Path | None:
    """Numba's own, since its linker and the driver are known to go with that."""
    libdevice = Path(get_cuda_paths()["libdevice"].info or "")
    if libdevice.parts[-3:-1] != ("nvvm", "libdevice"):
        return None
    root = libdevice.parents[2]
    # CUDA 12's wheels each have a folder of their own.
    return root.parent if root.name == "cuda_nvcc" else root


def _translate(flags: dict[str, Any], modules: list[str]) -> dict[str, Any]:
    """Numba's options for libNVVM, which fuses unless it is told not to."""
    rest = dict(flags)
    options: dict[str, Any] = {"fma": True, "opt_level": rest.pop("opt", 3)}
    if rest.pop("fastmath", False):
        options.update(ftz=True, prec_div=False, prec_sqrt=False)
    for name in ("arch", "fma", "ftz", "prec_div", "prec_sqrt"):
        if name in rest:
            options[name] = rest.pop(name)
    if "g" in rest:
        options["debug"] = any("emissionKind: FullDebug" in text for text in modules)
        del rest["g"]
        if getattr(nvvm.NVVM(), "check_options", lambda _: False)([b"-numba-debug"]):
            rest["numba-debug"] = None
    options["nvvm_option"] = [
        "-" + name.replace("_", "-") + ("" if value is None else f"={value}")
        for name, value in rest.items()
    ]
    return options


def _compile(modules: list[str], emit: OutputKind, flags: dict[str, Any], **more: Any) -> Artifact:
    # Numba supplies some atomic operations as text, at the last moment. Its modules come in the
    # order of a set, which would defeat the cache.
    texts = [nvvm.llvm_replace(text) for text in modules[:1] + sorted(set(modules[1:]))]
    inputs = [Input(text, f"Numba's module {index}", "ir") for index, text in enumerate(texts)]
    return compile(*inputs, emit=emit, cuda_path=toolkit(), **_translate(flags, texts), **more)


class _NVVM:
    """Numba's nvvm module, as its code libraries see it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(nvvm, name)

    @staticmethod
    def compile_ir(modules: str | list[str], **flags: Any) -> bytes:
        emit: OutputKind = "ltoir" if "gen-lto" in flags else "ptx"
        flags.pop("gen-lto", None)
        try:
            return _compile([modules] if isinstance(modules, str) else modules, emit, flags).data
        except Error as error:
            raise NvvmError(str(error)) from error


def stands_alone(library: Any, cc: Any) -> bool:
    """Whether a second copy of the library's module would do just what the first does."""
    return not (
        library._entry_name is None
        or library._linking_files
        or library.needs_cudadevrt
        or "g" in library._nvvm_options
        or _HOST_VARIABLE.search(library.get_asm_str(cc=cc))
    )


def artifact(library: Any) -> Artifact | None:
    """What the cubin for the current GPU came from, if the kernel may adapt."""
    return _artifacts.get(library, {}).get(library._ensure_cc(None))


def _make_cubin(library: Any, cc: Any) -> None:
    flags = {**library._nvvm_options, "arch": "sm_" + "".join(map(str, cc))}
    limit = library._max_registers or None
    try:
        made = _compile(library.llvm_strs, "cubin", flags, adapt=True, max_registers=limit)
    except InputError:
        # The PTX was made, so the link is at fault. Numba's will raise what its users expect.
        return
    _artifacts.setdefault(library, {})[cc] = made
    wrap = driver.ObjectCode.from_cubin if hasattr(driver, "ObjectCode") else bytes
    library._cubin_cache[cc] = wrap(made.data)
    library._linkerinfo_cache[cc] = made.linker_info_log


def _without_code(state: dict[str, Any]) -> dict[str, Any]:
    """An entry of Numba's cache may be read with or without us, so only its IR is trusted."""
    return {**state, "ptx_cache": {}, "cubin_cache": {}, "linkerinfo_cache": {}}


@functools.cache
def install() -> None:
    kind = codegen.CUDACodeLibrary
    numbas_cubin, reduce, rebuild = kind.get_cubin, kind._reduce_states, kind._rebuild.__func__

    @functools.wraps(numbas_cubin)
    def get_cubin(library: Any, cc: Any = None) -> Any:
        cc = library._ensure_cc(cc)
        if cc not in library._cubin_cache and stands_alone(library, cc):
            _make_cubin(library, cc)
        return numbas_cubin(library, cc=cc)

    kind.get_cubin = get_cubin
    kind._reduce_states = lambda library: _without_code(reduce(library))
    kind._rebuild = classmethod(lambda cls, **state: rebuild(cls, **_without_code(state)))
    codegen.nvvm = _NVVM()
