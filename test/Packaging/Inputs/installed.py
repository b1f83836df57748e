"""Checks the package in the virtual environment that runs this."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nvvmify

package = Path(nvvmify.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
assert metadata.version("nvvmify") == nvvmify.__version__

kernel = "define ptx_kernel void @k(ptr %p) { store i32 1, ptr %p  ret void }"
cubin = nvvmify.compile(kernel, arch="sm_90", isolate=True).data
assert cubin.startswith(b"\x7fELF")
command = [Path(sys.prefix, "bin/nvvmify"), "compile", "-", "--arch=sm_90", "-o", "-"]
assert subprocess.check_output(command, input=kernel.encode()) == cubin
