import ctypes
import threading
from types import SimpleNamespace

import nvvmify

CODE = nvvmify.compile(
    """
define ptx_kernel void @plain(i8 %a, i32 %b, double %c, ptr %d) { ret void }
define ptx_kernel void @rare(i1 %a, half %b, bfloat %c, i128 %d, ptr byval({i32, float}) %e) {
  ret void
}
define ptx_kernel void @none() { ret void }
define ptx_kernel void @fixed(i32 %n, float %a, ptr %x, ptr %y) { ret void }
""",
    emit="ptx",
    specialize="fixed:arg0=-2:arg1=0.5:align2=16:noalias2:block=8x2:grid=3",
)
module = nvvmify.Module(CODE)
plain, rare, none = map(module.kernel, ["plain", "rare", "none"])


def refused(function, *arguments, **options):
    try:
        function(*arguments, **options)
        print("not refused")
    except nvvmify.Error as error:
        print(type(error).__name__, str(error).splitlines()[0])


class Array:
    __cuda_array_interface__ = {"data": (0xABC0, False)}


class Pair(ctypes.Structure):
    _fields_ = [("i", ctypes.c_int), ("f", ctypes.c_float)]


# CHECK:      plain<<<2x1x1, 32x1x1, 0, 0>>> on GPU 0: ff 00000007 4000000000000000 {{0+}}10
# CHECK-NEXT: plain<<<2x3x1, 4x5x6, 8, 9>>> on GPU 0: ff ffffffff 3fe0000000000000 {{0+}}abc0
# CHECK-NEXT: plain<<<1x1x1, 1x1x1, 0, 7>>> on GPU 0: 00 00000000 0000000000000000 {{0+$}}
plain.launch(-1, 7, 2, 16, grid=2, block=32)
stream = SimpleNamespace(cuda_stream=9)
plain.launch(
    255, 2**32 - 1, 0.5, Array(), grid=(2, 3), block=[4, 5, 6], shared_memory=8, stream=stream
)
plain.launch(0, 0, 0, None, stream=SimpleNamespace(__cuda_stream__=lambda: (0, 7)))

# The bfloat is just above a tie, which rounding through float would lose.
# CHECK-NEXT: rare<<<{{.*}}: 01 3e00 3f81 {{f+}}e 3f80000000000003
rare.launch(True, 1.5, 1 + 2**-8 + 2**-40, -2, Pair(3, 1))

# CHECK-NEXT: attribute 8 = 65536
# CHECK-NEXT: launch attribute 2 = 1 0 0
# CHECK-NEXT: launch attribute 4 = 2 1 1
# CHECK-NEXT: none<<<4x1x1, 1x1x1, 65536, 0>>>
none.launch(grid=4, cluster=2, cooperative=True, shared_memory=65536)

# CHECK-NEXT: UsageError kernel 'plain' takes (i8, i32, double, ptr), but the number {{.*}} is 1
# CHECK-NEXT: UsageError kernel 'plain' takes i8 as argument 0, {{.*}} 256 is out of range
# CHECK-NEXT: UsageError kernel 'plain' takes i32 as argument 1, and this float won't do
# CHECK-NEXT: UsageError kernel 'plain' takes ptr as argument 3, and this bytes won't do
# CHECK-NEXT: UsageError kernel 'rare' {{.*}} argument 4, {{.*}} it has 3 bytes, not 8
# CHECK-NEXT: UsageError grid, block, cluster and shared_memory take unsigned
# CHECK-NEXT: UsageError a str is not a CUDA stream
# CHECK-NEXT: DriverError error: cannot launch kernel 'none' with grid 1x1x1 and block 2048x1x1
refused(plain.launch, 1)
refused(plain.launch, 256, 0, 0, None)
refused(plain.launch, 0, 1.5, 0, None)
refused(plain.launch, 0, 0, 0, b"host")
refused(rare.launch, 0, 0, 0, 0, b"abc")
refused(none.launch, grid=-1)
refused(none.launch, stream="default")
refused(none.launch, block=2048)

# A specialization travels in the code, so it holds without the Artifact too.
# CHECK-NEXT: destroy stream
# CHECK-NEXT: fixed<<<3x1x1, 8x2x1, 0, 0>>> on GPU 0: fffffffe 3f000000 {{0+}}20 {{0+}}24
# CHECK-NEXT: UsageError {{.*}} specialized for block=8x2x1, but this launch has 16x1x1
# CHECK-NEXT: UsageError {{.*}} specialized for grid=3x1x1, but this launch has 1x1x1
# CHECK-NEXT: UsageError {{.*}} specialized for arg0=0xfffffffe, but this launch passes 0x2
# CHECK-NEXT: UsageError {{.*}} specialized for arg1=0x3f000000, but this launch passes 0x3f800000
# CHECK-NEXT: UsageError {{.*}} specialized for align2=16, but this launch passes 0x24
fixed = nvvmify.Module(CODE.data).kernel("fixed")
shape = {"grid": 3, "block": (8, 2)}
fixed.launch(-2, 0.5, 32, 36, **shape)
refused(fixed.launch, -2, 0.5, 32, 36, grid=3, block=16)
refused(fixed.launch, -2, 0.5, 32, 36, block=(8, 2))
refused(fixed.launch, 2, 0.5, 32, 36, **shape)
refused(fixed.launch, -2, 1.0, 32, 36, **shape)
refused(fixed.launch, -2, 0.5, 36, 32, **shape)
# CHECK-NEXT: UsageError {{.*}} specialized for noalias2, but {{.*}} same pointer as argument 3
# CHECK-NEXT: destroy stream
# CHECK-NEXT: UsageError {{.*}} specialized for noalias2, but {{.*}} same pointer as argument 3
refused(fixed.launch, -2, 0.5, 32, 32, **shape)
refused(module.kernel("fixed").launch, -2, 0.5, 32, 32, **shape)

# A kernel keeps to its context, on a thread with none and beside another.
# CHECK-NEXT: none<<<{{.*}} on GPU 0
# CHECK-NEXT: none<<<{{.*}} on GPU 0
# CHECK-NEXT: ['.target sm_80']
# CHECK-NEXT: UsageError error: there is no GPU 2
thread = threading.Thread(target=none.launch)
thread.start()
thread.join()
nvvmify.select_device(1)
none.launch()
ptx = nvvmify.compile("define ptx_kernel void @k() { ret void }", emit="ptx").data.decode()
print([line for line in ptx.splitlines() if line.startswith(".target")])
refused(nvvmify.select_device, 2)

# Each object frees what it owns, and a kernel holds its module.
# CHECK-NEXT: b'aXc'
# CHECK-NEXT: UsageError error: 2 bytes at offset 2 don't fit a buffer of 3
# CHECK-NEXT: free
# CHECK-NEXT: kernel is left
# CHECK-NEXT: unload
buffer = nvvmify.Buffer.copy_of(bytearray(b"abc"))
buffer.write(b"X", 1)
print(buffer.read())
refused(buffer.write, b"XY", 2)
del buffer, module, plain, rare, thread
print("kernel is left")
del none
