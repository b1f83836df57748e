"""Numba asks the driver for no more than the GPU's capability, until it loads a kernel."""

import math
import pickle
import re
import warnings
from types import SimpleNamespace
from unittest import mock

import nvvmify
from manual import add
from numba import cuda, float32, float64, int32
from numba.cuda import codegen, dispatcher
from numba.cuda.cudadrv.error import NvvmError
from nvvmify.numba._compiling import artifact, stands_alone, toolkit

warnings.simplefilter("error", nvvmify.CompileWarning)
gpu = SimpleNamespace(compute_capability=(8, 0))
mock.patch.object(dispatcher, "get_current_device", lambda: gpu).start()
mock.patch.object(codegen.devices, "get_context", lambda: SimpleNamespace(device=gpu)).start()
VECTOR = float32[::1]


def library(function, *types, **options):
    return dispatcher._Kernel(function, types, **options).library


def ptx(function, *types, **options):
    return library(function, *types, **options).get_asm_str()


@cuda.jit(device=True)
def norm(x, y):
    return math.sqrt(x * x + y * y)


def normalize(x):
    x[0] /= norm(x[1], x[2])


def total(x):
    for i in range(x.size):
        x[0] += x[i]


def total_from(x, start):
    for i in range(start, x.size):
        x[0] += x[i]


def greatest(x):
    cuda.atomic.max(x, 0, x[1])


def checked(x):
    assert x[0] > 0


def linked(x):
    x[0] = helper(x[0])


helper = cuda.declare_device("helper", int32(int32))

# A kernel that needs nothing else carries its IR, also out of Numba's cache, which gets no code.
made = library(add.py_func, VECTOR, VECTOR, VECTOR)
made.get_cubin()
entry = pickle.dumps(made)
assert b"ELF" not in entry and b".entry" not in entry
for each in (made, pickle.loads(entry)):
    each.get_cubin()
    (signature,) = artifact(each).kernels.values()
    assert len(signature.parameters) == 21 and b"__nvvmify_" in artifact(each).data
assert "__nvvmify_" not in made.get_asm_str()

plain, fast = ptx(normalize, VECTOR), ptx(normalize, VECTOR, fastmath=True)
assert "fma.rn.f32" in plain and "sqrt.rn.f32" in plain and "div.rn.f32" in plain
assert "sqrt.approx.ftz.f32" in fast and "div.rn" not in fast
assert ".cas.b64" in ptx(greatest, float64[::1])
assert ".loc\t" not in plain and ".loc\t" in ptx(normalize, VECTOR, lineinfo=True)

# An index is tested for its sign only where it may be negative.
SIGN = re.compile(r"shr.s64.*, 63;")
assert not SIGN.search(ptx(total, VECTOR)) and SIGN.search(ptx(total_from, VECTOR, int32))

# Numba reads an exception from the variables of the module that it has loaded.
debugged = library(checked, VECTOR, debug=True, opt=False)
assert ".debug_info" in debugged.get_asm_str() and "__errcode__" in debugged.get_asm_str()
assert not stands_alone(debugged, debugged._ensure_cc(None))
assert ".entry" in ptx(normalize, VECTOR, debug=True, opt=False)
with_file = library(linked, int32[::1], link=["helper.cu"])
assert ".extern .func" in with_file.get_asm_str()
assert not stands_alone(with_file, with_file._ensure_cc(None))

source = nvvmify.Input('extern "C" __device__ int helper(int *r, int x) { return *r = x, 0; }')
joined = nvvmify.compile(
    with_file.get_ltoir(), source, arch="sm_80", emit="ptx", cuda_path=toolkit()
)
assert b".entry" in joined.data and b"call" not in joined.data

text, _ = cuda.compile_ptx(norm.py_func, (float32, float32), device=True, cc=(8, 0))
assert ".visible .func" in text and ".target sm_80" in text

try:
    codegen.nvvm.compile_ir("define void @f() { ret i32 0 }", arch="compute_80")
except NvvmError as error:
    assert "Numba's module 0:1:" in str(error), error
else:
    raise AssertionError("bad IR was compiled")
