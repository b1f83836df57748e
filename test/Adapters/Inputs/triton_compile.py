import os
from pathlib import Path

import nvvmify.triton
import triton
import triton.language as tl
from manual import product
from triton.backends.compiler import GPUTarget


@triton.jit
def axpy(x, a):
    tl.store(x, tl.load(x) * a + a)


def build(kernel, signature, constants=None, capability=90, **options):
    source = triton.compiler.ASTSource(kernel, signature, constants)
    return triton.compile(source, GPUTarget("cuda", capability, 32), options)


def build_axpy(**options):
    return build(axpy, {"x": "*fp32", "a": "fp32"}, **options)


def build_product(library="epilogue.cu", **options):
    signature = {"a": "*fp16", "b": "*fp16", "out": "*fp32", "SIDE": "constexpr"}
    return build(product, signature, {"SIDE": 64}, extern_libs={"own": library}, **options)


def is_ours(compiled):
    assert compiled.asm["cubin"].startswith(b"\x7fELF")
    return "NVIDIA NVVM Compiler" in compiled.asm["ptx"]


seen = []
triton.knobs.runtime.add_stages_inspection_hook = lambda *arguments: seen.append(arguments)
own = build_axpy()
nvvmify.triton.enable()
nvvmify.triton.enable()

# The cache tells the two apart, and the earlier hook still runs, once.
ours = build_axpy()
assert is_ours(ours) and not is_ours(own) and ours.hash != own.hash and ours.name == "axpy"
assert build_axpy().hash == ours.hash and len(seen) == 2

assert "fma.rn" in ours.asm["ptx"]
assert "fma.rn" not in build_axpy(enable_fp_fusion=False).asm["ptx"]
assert ".maxnreg 40" in build_axpy(maxnreg=40).asm["ptx"]
assert ".loc" in ours.asm["ptx"] and b".debug_line" in ours.asm["cubin"]

ltoir = nvvmify.compile(Path("epilogue.cu"), emit="ltoir", arch="sm_80")
ltoir.save("epilogue.ltoir")
for compiled in (
    build_product(),
    build_product(capability=80),
    build_product(os.path.abspath("epilogue.ltoir")),
):
    ptx = compiled.asm["ptx"]
    assert is_ours(compiled) and "mma" in ptx and "@leaky(" in compiled.asm["llir"]
    assert "call" not in ptx, ptx

Path("other.cu").write_text('extern "C" __device__ void other() {}')
try:
    build_product("other.cu")
except nvvmify.InputError as error:
    assert "undefined symbol 'leaky'" in str(error), error
else:
    raise AssertionError("a missing function went unnoticed")

triton.knobs.runtime.add_stages_inspection_hook = None
assert build_axpy().hash == own.hash
