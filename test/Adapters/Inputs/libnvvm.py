"""Calls the stand-in and NVIDIA's library alike, as any client would."""

import ctypes
import sys
from pathlib import Path
from typing import NamedTuple

ours, theirs, libdevice = ctypes.CDLL(sys.argv[1]), ctypes.CDLL(sys.argv[2]), Path(sys.argv[3])


class Answer(NamedTuple):
    status: int
    log: bytes
    result: bytes


def ask(library, action, modules, *options, lazy=()):
    program = ctypes.c_void_p()
    assert library.nvvmCreateProgram(ctypes.byref(program)) == 0
    for add, group in (("nvvmAdd", modules), ("nvvmLazyAdd", lazy)):
        for module in group:
            data = module.encode() if isinstance(module, str) else module
            function = getattr(library, add + "ModuleToProgram")
            assert function(program, data, ctypes.c_size_t(len(data)), b"m.ll") == 0
    words = (ctypes.c_char_p * len(options))(*map(str.encode, options))
    parts = [getattr(library, f"nvvm{action}Program")(program, len(options), words)]
    for getter in ("nvvmGetProgramLog", "nvvmGetCompiledResult"):
        size = ctypes.c_size_t()
        assert getattr(library, getter + "Size")(program, ctypes.byref(size)) == 0
        buffer = ctypes.create_string_buffer(size.value + 1)
        assert getattr(library, getter)(program, buffer) == 0
        parts.append(buffer.raw[:-1])
    assert library.nvvmDestroyProgram(ctypes.byref(program)) == 0 and not program
    return Answer(*parts)


def ptx(module, *options, **more):
    answer = ask(ours, "Compile", [module], *options, **more)
    assert answer[:2] == (0, b"\0") and answer.result.endswith(b"\n\0"), answer
    return answer.result.decode()


OLD = """
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
define void @k() {
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{void ()* @k, !"kernel", i32 1}
!nvvmir.version = !{!1}
!1 = !{i32 2, i32 0}
"""
NEW = """
declare float @__nv_sqrtf(float)
define ptx_kernel void @k(ptr %p, float %a, float %b) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %a
  %quotient = fdiv float %sum, %b
  %root = call float @__nv_sqrtf(float %quotient)
  %bits = bitcast float %root to i32
  atomicrmw add ptr %p, i32 %bits seq_cst
  ret void
}
"""
HOPPER = """
define ptx_kernel void @k() {
  call void @llvm.nvvm.barrier.cluster.arrive()
  ret void
}
"""

# Codes and logs are NVIDIA's.
for action in ("Compile", "Verify"):
    for modules, *options in (
        ([], "-bad"),
        (["This is no IR"],),
        ([OLD.replace("ret void", "ret")],),
        ([OLD.replace("define", "declare").replace("{\n  ret void\n}", "")],),
        ([OLD], "-g"),
        ([OLD], "-g", "-opt=0"),
        ([OLD], "-maxreg=32", "-generate-line-info"),
        ([OLD], "Bad"),
        ([OLD], "-ftz=2"),
        ([OLD], "-arch=sm_90"),
        ([OLD], "-arch=compute_90", "-arch=compute_80"),
    ):
        got, wanted = (ask(library, action, modules, *options) for library in (ours, theirs))
        assert got[:2] == wanted[:2], (action, modules, options, got, wanted)
        assert (got.result == b"\0") == (wanted.result == b"\0")
    assert ask(ours, action, [], lazy=[OLD]).status == 8
    assert ask(ours, action, [OLD, OLD]).status == ask(theirs, action, [OLD, OLD]).status
for library in (ours, theirs):
    library.nvvmGetErrorString.restype = ctypes.c_char_p
    assert library.nvvmDestroyProgram(None) == library.nvvmCompileProgram(None, 0, None) == 5
assert all(ours.nvvmGetErrorString(n) == theirs.nvvmGetErrorString(n) for n in range(10))
for name, count in (("nvvmVersion", 2), ("nvvmIRVersion", 4)):
    got, wanted = ([ctypes.c_int() for _ in range(count)] for _ in range(2))
    getattr(ours, name)(*map(ctypes.byref, got))
    getattr(theirs, name)(*map(ctypes.byref, wanted))
    assert [n.value for n in got] == [n.value for n in wanted]
major = ctypes.c_int()
for arch, status, version in (("compute_90", 0, 7), ("compute_120", 0, 22), ("junk", 4, 22)):
    assert (ours.nvvmLLVMVersion(arch.encode(), ctypes.byref(major)), major.value) == (
        status,
        version,
    )

# So are the defaults.
text = ptx(NEW)
for part in (".target sm_75", "fma.rn.f32", "div.rn.f32", "sqrt.rn.f32", "atom."):
    assert part in text, part
assert not any(part in text for part in ("fence", "membar", ".sys"))
assert "release" in ptx(NEW.replace("seq_cst", "release"))
assert ptx(NEW, lazy=[libdevice.read_bytes()]) == text
assert ask(ours, "Compile", [NEW, libdevice.read_bytes()]).status == 0

# Each option has its effect.
assert "fma.rn" not in ptx(NEW, "-fma=0")
assert "div.rn.ftz.f32" in ptx(NEW, "-ftz=1")
assert "div.rn" not in ptx(NEW, "-prec-div=0")
assert "sqrt.approx" in ptx(NEW, "-prec-sqrt=0")
assert ".target sm_90a" in ptx(NEW, "-arch=compute_90a")
Path("k.ltoir").write_bytes(ask(ours, "Compile", [NEW], "-gen-lto").result)

# An error in modern IR is not blamed on its being modern.
status, log, _ = ask(ours, "Compile", [NEW.replace("fdiv", "fdov")])
assert status == 9 and log.startswith(b"m.ll:6:15: error: "), log

assert ask(ours, "Verify", [HOPPER]).status == 0
status, log, _ = ask(ours, "Verify", [HOPPER], "-arch=compute_80")
assert status == 6 and b"needs sm_90" in log, log
