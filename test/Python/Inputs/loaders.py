import sys
from pathlib import Path

import cupy
import numpy
import nvvmify
from cuda import core

cubin = nvvmify.compile(Path(sys.argv[1]))
symbol = cubin.kernels["pkg.scale"].symbol
x = cupy.asarray(numpy.array([1, 2, 3], numpy.float32))

module = cupy.cuda.Module()
module.load(cubin.data)
module.get_function(symbol)((1,), (3,), (x, numpy.float32(2)))
assert x.get().tolist() == [2, 4, 6], x

device = core.Device()
device.set_current()
stream = device.create_stream()
kernel = core.ObjectCode.from_cubin(cubin.data).get_kernel(symbol)
core.launch(stream, core.LaunchConfig(grid=1, block=3), kernel, x.data.ptr, numpy.float32(2))

scale = nvvmify.Module(cubin).kernel("pkg.scale")
scale.launch(x[1:], numpy.float32(10), block=2, stream=stream)
stream.sync()
with cupy.cuda.Stream() as stream:
    scale.launch(x, 0.5, stream=stream)
    assert x.get().tolist() == [2, 80, 120], x

buffer = nvvmify.Buffer.copy_of(numpy.arange(6, dtype=numpy.uint8)[::2])
assert cupy.asarray(buffer).get().tolist() == [0, 2, 4]
