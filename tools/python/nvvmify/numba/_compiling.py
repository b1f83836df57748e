"""Takes the place of libNVVM in Numba's code libraries.

Numba still links and loads, so all that it offers on a kernel goes on working. Only a kernel that
needs nothing else goes straight to a cubin, which then carries the IR for adapting.
"""

import functools
import re
from pathlib import Path
from typing import Any

from numba.cuda import codegen
from numba.cuda.cuda_paths import get_cuda_paths
from numba.cuda.cudadrv import driver, nvvm
from numba.cuda.cudadrv.error import NvvmError

from .. import Artifact, Error, Input, InputError, __version__, compile
from .._compile import OutputKind
from .._native import Option

# Numba gives each function a variable that nothing on a GPU uses.
_HOST_VARIABLE = re.compile(r"^\.\w+ \.(global|const) (?!.*NumbaEnv)", re.MULTILINE)


@functools.cache
def toolkit() -> Path | None:
    """Numba's own, since its linker and the driver are known to go with that."""
    libdevice = Path(get_cuda_paths()["libdevice"].info or "")
    if libdevice.parts[-3:-1] != ("nvvm", "libdevice"):
        return None
    root = libdevice.parents[2]
    # CUDA 12's wheels each have a folder of their own.
    return root.parent if root.name == "cuda_nvcc" else root


def _translate(flags: dict[str, Any]) -> dict[str, Option]:
    """Numba's options for libNVVM, which fuses unless it is told not to."""
    rest = dict(flags)
    options: dict[str, Option] = {"fma": True, "opt_level": rest.pop("opt", 3)}
    if rest.pop("fastmath", False):
        options.update(ftz=True, prec_div=False, prec_sqrt=False)
    for name in ("arch", "fma", "ftz", "prec_div", "prec_sqrt"):
        if name in rest:
            options[name] = rest.pop(name)
    if "g" in rest:
        options["debug"] = True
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
    return compile(*inputs, emit=emit, cuda_path=toolkit(), **_translate(flags), **more)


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


class CodeLibrary(codegen.CUDACodeLibrary):  # type: ignore[misc]
    """Numba's cache holds these by name."""

    def artifact(self) -> Artifact | None:
        """What the cubin for the current GPU came from, if the kernel may adapt."""
        found: Artifact | None = self._cubin_cache.get((__name__, self._ensure_cc(None)))
        return found

    def _stands_alone(self, cc: Any) -> bool:
        """Whether a second copy of the module would do just what the first does."""
        return not (
            self._entry_name is None
            or self._linking_files
            or self.needs_cudadevrt
            or "g" in self._nvvm_options
            or _HOST_VARIABLE.search(self.get_asm_str(cc=cc))
        )

    def get_cubin(self, cc: Any = None) -> Any:
        cc = self._ensure_cc(cc)
        if cc not in self._cubin_cache and self._stands_alone(cc):
            self._make_cubin(cc)
        return super().get_cubin(cc=cc)

    def _make_cubin(self, cc: Any) -> None:
        flags = {**self._nvvm_options, "arch": "sm_" + "".join(map(str, cc))}
        try:
            made = _compile(
                self.llvm_strs,
                "cubin",
                flags,
                adapt=True,
                max_registers=self._max_registers or None,
            )
        except InputError:
            # The PTX was made, so the link is at fault. Numba's will raise what its users expect.
            return
        wrap = driver.ObjectCode.from_cubin if hasattr(driver, "ObjectCode") else bytes
        self._cubin_cache.update({cc: wrap(made.data), (__name__, cc): made})
        self._linkerinfo_cache[cc] = made.linker_info_log


@functools.cache
def install() -> None:
    generator = codegen.JITCUDACodegen
    numbas_key = generator.magic_tuple
    generator.magic_tuple = lambda self: (*numbas_key(self), f"nvvmify {__version__}")
    generator._library_class = CodeLibrary
    codegen.nvvm = _NVVM()
