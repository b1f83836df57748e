import ctypes
import warnings

import nvvmify

CODE = nvvmify.compile(
    """
define ptx_kernel void @two(ptr %a, ptr %b) { ret void }
define ptx_kernel void @sample(i64 %texture) { ret void }
""",
    emit="ptx",
)
module = nvvmify.Module(CODE)
two = module.kernel("two")
warnings.simplefilter("always")
warnings.showwarning = lambda text, kind, file, *_: print(kind.__name__, file == __file__, text)


def refused(function, *arguments, **options):
    try:
        function(*arguments, **options)
        print("not refused")
    except (nvvmify.Error, BufferError) as error:
        print(type(error).__name__, str(error).splitlines()[0])


class Interface:
    def __init__(self, **entries):
        plain = {"version": 3, "data": (0xA0, False), "shape": (2, 1, 3), "typestr": "<f4"}
        self.__cuda_array_interface__ = plain | entries


# A launch waits for the streams of its arrays that are busy, once for each.
# CHECK:      stream 4 waits for 7
# CHECK-NEXT: launch two<<<1x1x1, 1x1x1, 0, 4>>>
# CHECK-NEXT: stream 4 waits for 1
# CHECK-NEXT: launch two
# CHECK-NEXT: launch two
# CHECK-NEXT: launch two
# CHECK-NEXT: launch two
two.launch(Interface(stream=7), Interface(stream=7), stream=4)
two.launch(Interface(stream=1), Interface(stream=8), stream=4)
two.launch(Interface(stream=1), Interface(stream=None))
two.launch(Interface(stream=7), None, stream=7)
two.launch(Interface(stream=7), None, stream=99)

# CHECK-NEXT: launch two
# CHECK-NEXT: LaunchWarning True argument 1 of kernel 'two' is not contiguous
# CHECK-NEXT: launch two<<<{{.*}} {{0+}}a0
# CHECK-NEXT: launch two
two.launch(Interface(strides=(12, 999, 4)), Interface(shape=(0, 2), strides=(1, 1)))
two.launch(None, Interface(strides=(4, 8, 8)))
two.launch(None, Interface(strides=(4, 8, 8)))


class Tensor:
    """Looks like PyTorch's."""

    is_cuda = True

    def data_ptr(self):
        return 0xA0

    def is_contiguous(self):
        return False


class TensorWithInterface(Tensor, Interface):
    pass


# CHECK-NEXT: stream 0 waits for 7
# CHECK-NEXT: launch two
# CHECK-NEXT: LaunchWarning True argument 0 of kernel 'two' is not contiguous
# CHECK-NEXT: launch two<<<{{.*}}: {{0+}}a0
two.launch(TensorWithInterface(stream=7), None)
two.launch(Tensor(), None)


class Packed:
    """Offers only DLPack, in its older form."""

    def __init__(self, buffer, device=2):
        self.buffer, self.device = buffer, device

    def __dlpack_device__(self):
        return self.device, 0

    def __dlpack__(self, stream):
        print("asked for stream", stream)
        return self.buffer.__dlpack__(stream=stream)


# CHECK-NEXT: address [[#%.16x,ADDRESS:]]
# CHECK-NEXT: asked for stream 1
# CHECK-NEXT: launch two<<<{{.*}}: [[#%.16x,ADDRESS]] [[#%.16x,ADDRESS+2]]
# CHECK-NEXT: asked for stream 6
# CHECK-NEXT: launch two<<<{{.*}}: [[#%.16x,ADDRESS]]
# CHECK-NEXT: unload
# CHECK-NEXT: UsageError kernel 'two' takes ptr as argument 0, and this Packed won't do
# CHECK-NEXT: BufferError
# CHECK-NEXT: b'\x05\x05\x06\x06' (2, 0)
buffer = nvvmify.Buffer(4)
print(f"address {buffer.address:016x}")
two.launch(Packed(buffer), buffer.slice(2, 2))
nvvmify.Module(CODE.data).kernel("two").launch(Packed(buffer), 0, stream=6)
refused(two.launch, Packed(buffer, device=1), None)
refused(buffer.__dlpack__, copy=True)
buffer.fill(5)
buffer.slice(2, 2).fill(6)
print(buffer.read(), buffer.__dlpack_device__())

# A consumer keeps the memory until it calls the deleter, and capsules that nobody took don't.
# CHECK-NEXT: the consumer lets go
# CHECK-NEXT: free
capsule = buffer.__dlpack__(max_version=(1, 1))
get_pointer = ctypes.pythonapi.PyCapsule_GetPointer
get_pointer.restype = ctypes.POINTER(ctypes.c_void_p)
tensor = get_pointer(ctypes.py_object(capsule), b"dltensor_versioned")
USED = b"used_dltensor_versioned"
ctypes.pythonapi.PyCapsule_SetName(ctypes.py_object(capsule), USED)
buffer.__dlpack__()
del buffer, capsule
print("the consumer lets go")
ctypes.CFUNCTYPE(None, ctypes.c_void_p)(tensor[2])(tensor)

# CHECK-NEXT: 2 0 Mock GPU sm_90 9 ['sample', 'two']
# CHECK-NEXT: stream 100 waits for 101
# CHECK-NEXT: True False
# CHECK-NEXT: destroy stream 101
device = nvvmify.Device()
print(
    device.count(),
    device.ordinal,
    device.name,
    device.arch,
    device.attribute(75),
    module.kernel_names(),
)
first, second, event = nvvmify.Stream(), nvvmify.Stream(non_blocking=True), nvvmify.Event()
event.record(second)
first.wait(event)
print(first.is_done(), nvvmify.Stream.borrow(7).is_done())
del second

# CHECK-NEXT: array 8x4x0: format 0xca, 2 channels, flags 0
# CHECK-NEXT: texture: modes 0 3 1, filter 1, flags 2, border 0.5
# CHECK-NEXT: launch sample<<<{{.*}}: {{0+}}77
# CHECK-NEXT: UsageError error: the array holds 128 bytes, not 3
# CHECK-NEXT: UsageError error: this array does not allow surfaces
# CHECK-NEXT: UsageError error: a texture wraps or mirrors only with normalized coordinates
# CHECK-NEXT: destroy texture
# CHECK-NEXT: destroy array
array = nvvmify.Array("snorm16", 8, 4, channels=2)
sampling = {"linear_filter": True, "normalized_coordinates": True, "border_color": (0, 0, 0, 0.5)}
texture = nvvmify.Texture(array, address_mode=("wrap", "border"), **sampling)
module.kernel("sample").launch(texture)
refused(array.write, b"abc")
refused(nvvmify.Surface, array)
refused(nvvmify.Texture, array, address_mode="mirror")
del array, texture

# CHECK-NEXT: UsageError error: unknown array format 'rgb'
# CHECK-NEXT: UsageError error: an array of uint8 has 1, 2 or 4 channels, not 3
# CHECK-NEXT: UsageError error: an array needs a width, and a height if it has a depth
refused(nvvmify.Array, "rgb", 1)
refused(nvvmify.Array, "uint8", 1, channels=3)
refused(nvvmify.Array, "uint8", 1, 0, 1)

# CHECK-NEXT: DriverError {{.*}} unorm1010102: that needs a driver for CUDA 12.8, {{.*}} is for 12.4
# CHECK-NEXT: DriverError {{.*}} decompression of address 0x10: that needs a driver for CUDA 12.8
# CHECK-NEXT: DriverError {{.*}} core dump's flags: that needs a driver for CUDA 12.5
# CHECK-NEXT: DriverError {{.*}} mapping's size of address 0x10: the driver is too old
refused(nvvmify.Array, "unorm1010102", 1)
refused(lambda: nvvmify.PointerAttributes(16).allows_hardware_decompression)
refused(nvvmify.core_dump_flags)
refused(lambda: nvvmify.PointerAttributes(16).mapping_size)
