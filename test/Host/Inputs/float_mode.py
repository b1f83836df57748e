import ctypes
import platform
import re
import struct
import sys

import nvvmify

libm = ctypes.CDLL("libm.so.6")
IS_X86 = platform.machine() == "x86_64"
UPWARD = 0x800 if IS_X86 else 0x400000


def mode():
    environment = (ctypes.c_uint32 * 8)()
    libm.fegetenv(environment)
    return environment


def fold(function, operand, **options):
    ir = f"""define ptx_kernel void @k(ptr %p) {{
      %r = call double @llvm.{function}.f64(double {operand})
      store double %r, ptr %p
      ret void
    }}"""
    result = nvvmify.compile(ir, arch="sm_90", emit="ptx", cache_dir="cache", **options)
    return int(re.search(rb"mov.[ub]64\s+%rd\d+, (\d+)", result.data)[1]), result.from_cache


def bits(text):
    return struct.unpack("Q", struct.pack("d", float.fromhex(text)))[0]


# The root of the denormal 2^-1030, and one whose nearest double is below it.
CASES = {"0x0000100000000000": bits("0x1p-515"), "3.0": bits("0x1.bb67ae8584caap+0")}
is_second = sys.argv[1] == "second"
if not is_second:
    odd = mode()
    odd[7 if IS_X86 else 0] |= 0x8040 if IS_X86 else 1 << 24
    libm.fesetenv(odd)
    libm.fesetround(UPWARD)
for operand, root in CASES.items():
    for isolate in (False, True):
        assert fold("sqrt", operand, isolate=isolate) == (root, is_second), (operand, isolate)
assert is_second or libm.fegetround() == UPWARD
