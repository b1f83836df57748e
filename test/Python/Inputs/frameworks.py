import os
import warnings

import cupy
import jax
import nvvmify
import torch

SOURCE = """
extern "C" __global__ void write_late(int *out, int value) {
  for (long long start = clock64(); clock64() - start < 200000000;) {}
  out[threadIdx.x] = value;
}
extern "C" __global__ void copy(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x]; }
"""
module = nvvmify.Module(nvvmify.compile(nvvmify.Input(SOURCE, kind="cuda")))
write_late, copy = module.kernel("write_late"), module.kernel("copy")
out, ours = nvvmify.Buffer(16), nvvmify.Stream(non_blocking=True)
warnings.simplefilter("error", nvvmify.LaunchWarning)


def seen(array):
    copy.launch(out, array, block=4, stream=ours)
    return memoryview(out.read(stream=ours)).cast("i").tolist()


def only(array, *names):
    """An object that offers just these parts of an array."""
    return type(
        "Only", (), {name: property(lambda _, n=name: getattr(array, n)) for name in names}
    )()


def check_stream(array, address, stream):
    """The bare address shows the old values, so the write really is late."""
    forms = [array, only(array, "__dlpack__", "__dlpack_device__")]
    if array.__cuda_array_interface__["version"] >= 3:
        forms.append(only(array, "__cuda_array_interface__"))
    seen(address)
    for value, form in enumerate(forms):
        write_late.launch(address, value + 1, block=4, stream=stream)
        assert seen(address) == [value] * 4
        assert seen(form) == [value + 1] * 4, form


tensor, array = torch.zeros(4, dtype=torch.int32, device="cuda"), cupy.zeros(4, cupy.int32)
write_late.launch(out, 0)
nvvmify.synchronize()
with torch.cuda.stream(stream := torch.cuda.Stream()):
    check_stream(tensor, tensor.data_ptr(), stream)
with cupy.cuda.Stream(non_blocking=True) as stream:
    check_stream(array, array.data.ptr, stream)

# JAX returns before it has computed.
slowly = jax.jit(lambda x: jax.lax.fori_loop(0, 20000, lambda i, y: (y * 3 + i) % 1000, x))
for start in range(2):
    result = slowly(jax.numpy.arange(start, start + 4, dtype="int32"))
    form = only(result, "__dlpack__", "__dlpack_device__") if start else result
    assert seen(form) == result.tolist()
assert seen(jax.numpy.ones(8, "bfloat16")) == [0x3F803F80] * 4

for square in (torch.arange(4, dtype=torch.int32, device="cuda"), cupy.arange(4, dtype="int32")):
    turned = square.reshape(2, 2).T
    for form in (turned, only(turned, "__dlpack__", "__dlpack_device__")):
        copy = module.kernel("copy")
        assert seen(square.reshape(2, 2)) == [0, 1, 2, 3]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert seen(form) == seen(form) == [0, 1, 2, 3]
        assert [each.category for each in caught] == [nvvmify.LaunchWarning], caught

for consume in (torch.from_dlpack, cupy.from_dlpack, jax.dlpack.from_dlpack):
    buffer = nvvmify.Buffer(4)
    write_late.launch(buffer, 0x04030201, stream=ours)
    view, address = consume(buffer), buffer.address
    del buffer
    assert view.tolist() == [1, 2, 3, 4]
    assert nvvmify.PointerAttributes(address).kind == "device"

graph = torch.cuda.CUDAGraph()
with torch.cuda.graph(graph):
    copy.launch(out, tensor, block=4, stream=torch.cuda.current_stream())
tensor.fill_(9)
graph.replay()
torch.cuda.synchronize()
assert out.read() == bytes([9, 0, 0, 0] * 4)

# The child of a fork can't ask the driver, and still compiles for its parent's GPU.
if not (child := os.fork()):
    ptx = nvvmify.compile("define ptx_kernel void @k() { ret void }", emit="ptx").data
    os._exit(b".target sm_" not in ptx)
assert os.waitpid(child, 0)[1] == 0
