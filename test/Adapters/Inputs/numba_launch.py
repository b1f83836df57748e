import warnings

import numpy
import nvvmify.numba
from numba import cuda, int32
from numba.cuda.dispatcher import _Kernel

warnings.filterwarnings("ignore", "Grid size|Host array")
numbas_launch = _Kernel.launch
nvvmify.numba.enable()


def failure(launch):
    try:
        launch()
    except Exception as error:
        return error
    raise AssertionError("nothing was raised")


@cuda.jit
def shift(source, target, by):
    i = cuda.grid(1)
    if i < target.size:
        target[i] = source[i] + by


# Once a variant has taken over, other sizes, strides, values and overlaps still come out right.
size = 1 << 24
host = numpy.arange(size, dtype=numpy.int32)
a, b = cuda.to_device(host), cuda.device_array_like(host)
stream = cuda.stream()
launch = shift[size // 256, 256, stream]
launch(a, b, 1)
while not nvvmify.numba.settle():
    launch(a, b, 1)
print(nvvmify.numba.adapt_report())
assert "noalias" in nvvmify.numba.adapt_report()
for source, target, by, expected in (
    (a, b, 1, host + 1),
    (a, b, -5, host - 5),
    (a[3:], b[3:], 1, host[3:] + 1),
    (a[::2], b[: size // 2], 1, host[::2] + 1),
    (a, a, 1, host + 1),
):
    launch(source, target, by)
    stream.synchronize()
    assert numpy.array_equal(target.copy_to_host(), expected)


@cuda.jit
def gather(out, flag, small, large, single, pair, both):
    out[0], out[1], out[2], out[3] = flag, small, large, single
    out[4], out[5], out[6] = pair[0], pair[1], both.imag


@cuda.jit
def put(out, value):
    out[0] = value


# Each kind of argument arrives, and a host array comes back.
out = numpy.zeros(7)
values = numpy.True_, numpy.uint8(200), numpy.uint64(1 << 63), numpy.float32(0.5), (-3, 2.5), 4j
gather[1, 1](out, *values)
assert out.tolist() == [1, 200, 2.0**63, 0.5, -3, 2.5, 4], out
halves = numpy.zeros(1, numpy.float16)
put[1, 1](halves, numpy.float16(1.5))
assert halves[0] == 1.5
assert "gather" in nvvmify.numba.adapt_report()

# A refused launch raises what Numba's does.
(compiled,) = put.overloads.values()
too_wide = (halves, numpy.float16(1)), (1, 1, 1), (2048, 1, 1), put[1, 1].stream
ours, theirs = (
    failure(lambda f=f: f(compiled, *too_wide)) for f in (_Kernel.launch, numbas_launch)
)
assert type(ours) is type(theirs), (ours, theirs)


@cuda.jit(debug=True, opt=False)
def checked(x):
    if x[0] < 0:
        raise ValueError("negative")


error = failure(lambda: checked[1, 1](numpy.array([-1])))
assert isinstance(error, ValueError) and "negative" in str(error), error

source = 'extern "C" __device__ int triple(int *r, int x) { return *r = 3 * x, 0; }'
triple = cuda.declare_device("triple", int32(int32), link=[cuda.CUSource(source)])


@cuda.jit(lineinfo=True)
def reverse(x):
    i = cuda.grid(1)
    value = triple(x[i])
    cuda.cg.this_grid().sync()
    x[x.size - 1 - i] = value


x = numpy.arange(256, dtype=numpy.int32)
reverse[8, 32](x)
assert x.tolist() == [3 * i for i in reversed(range(256))]

signature = shift.signatures[0]
assert ".entry" in shift.inspect_asm(signature) and "define" in shift.inspect_llvm(signature)
assert "STG" in shift.inspect_sass(signature)

# Our modules go before their context does.
cuda.close()
assert nvvmify.numba.adapt_report() == ""
