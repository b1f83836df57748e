"""Checks the package in the environment that runs this."""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import nvvmify

package = Path(nvvmify.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
if records := list(Path(sys.prefix).glob("conda-meta/nvvmify-*.json")):
    assert json.loads(records[0].read_text())["version"] == nvvmify.__version__
else:
    assert metadata.version("nvvmify") == nvvmify.__version__

kernel = "define ptx_kernel void @k(ptr %p) { store i32 1, ptr %p  ret void }"
cubin = nvvmify.compile(kernel, arch="sm_90", isolate=True).data
assert cubin.startswith(b"\x7fELF")
command = [Path(sys.prefix, "bin/nvvmify"), "compile", "-", "--arch=sm_90", "-o", "-"]
assert subprocess.check_output(command, input=kernel.encode()) == cubin

# Each part is in the environment, and those that are programs or libraries find the others.
parts = json.loads(subprocess.check_output([command[0], "info", "--json"]))["parts"]
for name, path in parts.items():
    assert path and Path(path).is_relative_to(Path(sys.prefix).resolve()), (name, path)
assert os.access(Path(parts["clang.cfg"]).with_name("default-arch"), os.X_OK)

with tempfile.TemporaryDirectory() as folder:
    source, output = Path(folder, "k.ll"), Path(folder, "k.ptx")
    source.write_text(kernel)
    subprocess.check_call([Path(sys.prefix, "bin/nvvmify-rust-linker"), source, "-o", output])
    assert ".entry k" in output.read_text()

stand_in, program = ctypes.CDLL(parts["stand-in"]), ctypes.c_void_p()
assert stand_in.nvvmCreateProgram(ctypes.byref(program)) == 0
assert stand_in.nvvmAddModuleToProgram(program, kernel.encode(), len(kernel), None) == 0
assert stand_in.nvvmCompileProgram(program, 0, None) == 0
