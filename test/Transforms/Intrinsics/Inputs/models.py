"""For each kernel, a function that runs it and returns what it got and what PTX's manual says."""

import ctypes
import functools
import math
import operator
import struct

import nvvmify

LANES = range(32)
ALL = 0xFFFFFFFF


def pack(code, values):
    return struct.pack(f"<{len(values)}{code}", *values)


def unpack(code, data):
    return list(struct.unpack(f"<{len(data) // struct.calcsize(code)}{code}", data))


def launch(kernel, data, code, count, block=32, grid=1):
    """Runs kernel(out, in), and returns `count` items of the struct type `code`."""
    out = nvvmify.Buffer.copy_of(pack(code, [0] * count))
    source = nvvmify.Buffer.copy_of(data)
    kernel.launch(out.address, source.address, block=block, grid=grid)
    return unpack(code, out.read())


def words(random, count):
    return [random.getrandbits(32) for _ in range(count)]


def rows(*functions):
    """A row of 32 words for each function of the lane."""
    return [function(lane) & ALL for function in functions for lane in LANES]


def signed(word, bits=32):
    word &= (1 << bits) - 1
    return word - (word >> (bits - 1) << bits)


def mask(lanes):
    return sum(1 << lane for lane in lanes)


def driver(name, *arguments):
    status = getattr(ctypes.CDLL("libcuda.so.1"), name)(*arguments)
    assert status == 0, f"{name} failed with {status}"


# Matrices. Their elements are small integers, so every sum is exact.


def matrix(random, height, width):
    return [[random.randint(-9, 9) for _ in range(width)] for _ in range(height)]


def flat(lines):
    return [element for line in lines for element in line]


def columns(lines):
    return list(zip(*lines, strict=True))


def product(a, b):
    return [sum(map(operator.mul, row, column)) for row in a for column in columns(b)]


def mma_f16(kernel, random):
    a, b = matrix(random, 16, 16), matrix(random, 16, 8)
    return launch(kernel, pack("e", flat(a + b)), "f", 128), [x + 0.5 for x in product(a, b)]


def mma_s8(kernel, random):
    a, b = matrix(random, 16, 32), matrix(random, 32, 8)
    return launch(kernel, pack("b", flat(a + columns(b))), "i", 128), [x + 7 for x in product(a, b)]


def wmma_f64(kernel, random):
    a, b = matrix(random, 8, 4), matrix(random, 4, 8)
    return launch(kernel, pack("d", flat(a + columns(b))), "d", 64), product(a, b)


def hmma(kernel, random):
    a, b = matrix(random, 16, 16), matrix(random, 16, 16)
    return launch(kernel, pack("e", flat(a + b)), "f", 256), product(a, b)


def transpose(kernel, random):
    a = matrix(random, 8, 8)
    return launch(kernel, pack("h", flat(a)), "h", 64), flat(columns(a))


# Copies.


def copy_async(kernel, random):
    x = words(random, 128)
    expected = flat(x[4 * lane : 4 * lane + 3] + [0] for lane in reversed(LANES))
    return launch(kernel, pack("I", x), "I", 128), expected


def copy_bulk(kernel, random):
    x = random.sample(range(1000), 128)
    return launch(kernel, pack("I", x), "I", 128, block=1), [x[0] + 1000, *x[1:]]


def copy_tensor(kernel, random):
    x = matrix(random, 8, 16)
    tensor, out = nvvmify.Buffer.copy_of(pack("i", flat(x))), nvvmify.Buffer(64)
    space = ctypes.create_string_buffer(256)
    tensor_map = (ctypes.c_char * 128).from_buffer(space, -ctypes.addressof(space) % 128)
    int32, rank, plain = 3, 2, [0, 0, 0, 0]
    shape = [pack("Q", [16, 8]), pack("Q", [64]), pack("I", [4, 4]), pack("I", [1, 1])]
    address = ctypes.c_void_p(tensor.address)
    driver("cuTensorMapEncodeTiled", tensor_map, int32, rank, address, *shape, *plain)
    kernel.launch(out.address, tensor_map.raw)
    box = flat(row[8:12] for row in x[2:6])
    return unpack("i", out.read()), [box[0] + 1000, *box[1:]]


# Barriers.


def swap_by_mbarrier(kernel, random):
    x = words(random, 64)
    return launch(kernel, pack("I", x), "I", 64, block=64), x[32:] + x[:32]


def produce_and_consume(kernel, random):
    x = words(random, 32)
    return launch(kernel, pack("I", x), "I", 64, block=64), x + [0] * 32


def count_odd(kernel, random):
    x = words(random, 64)
    odd = [word & 1 for word in x]
    expected = [sum(odd), all(odd), any(odd), (x[0] + sum(x)) & ALL]
    return launch(kernel, pack("I", x), "I", 4, block=64), expected


# Warps.


def reductions(kernel, random):
    x = [word & ~0xF0 | 0xF00 for word in words(random, 32)]
    results = [sum(x), min(map(signed, x)), max(map(signed, x)), min(x), max(x)]
    results += [functools.reduce(f, x) for f in (operator.and_, operator.or_, operator.xor)]
    return launch(kernel, pack("I", x), "I", 256), [r & ALL for r in results for _ in LANES]


def divergent_sums(kernel, random):
    x = words(random, 32)
    even, odd = (sum(word for word in x if word & 1 == parity) for parity in (0, 1))
    return launch(kernel, pack("I", x), "I", 32), rows(lambda i: odd if x[i] & 1 else 2 * even)


def lanes(kernel, random):
    x = words(random, 32)
    return launch(kernel, pack("I", x), "I", 160), rows(
        lambda i: x[i + 5] if i + 5 < 32 else 0,
        lambda i: 0,
        lambda i: 1,
        lambda i: mask(range(i)),
        lambda i: ALL,
    )


# Arithmetic.


def rounded(x, digits, to_integer=round):
    """A normal number, to that many significant bits. Python rounds ties to even."""
    fraction, exponent = math.frexp(x)
    return math.ldexp(to_integer(fraction * 2**digits), exponent - digits)


def ties_away(x):
    return math.copysign(math.floor(abs(x) + 0.5), x)


def float_bits(x):
    return unpack("I", pack("f", [x]))[0]


def bfloat_pair(high, low):
    return float_bits(rounded(high, 8)) | float_bits(rounded(low, 8)) >> 16


def half_pair(high, low):
    return unpack("I", pack("e", [low, high]))[0]


def narrowing(kernel, random):
    def numbers():
        # Of 13 bits, so that some are ties. Past 448, e4m3 saturates.
        magnitudes = [random.randint(4096, 8191) / 2 ** random.randint(3, 14) for _ in LANES]
        return [random.choice((-1, 1)) * magnitude for magnitude in magnitudes]

    def e4m3(value):
        return max(-448, min(448, rounded(value, 4)))

    x, y = numbers(), numbers()
    return launch(kernel, pack("f", x + y), "I", 192), rows(
        lambda i: bfloat_pair(x[i], y[i]),
        lambda i: half_pair(max(0, x[i]), max(0, y[i])),
        lambda i: float_bits(x[i]) >> 16,
        lambda i: float_bits(rounded(x[i], 11, ties_away)),
        lambda i: half_pair(e4m3(x[i]), e4m3(y[i])),
        lambda i: bfloat_pair(max(0, rounded(x[i], 8) * -5 + 2), max(0, rounded(y[i], 8) * 3 + 1)),
    )


def integers(kernel, random):
    def dot(a, b):
        return sum(map(operator.mul, a, b))

    def parts(code, word):
        return unpack(code, pack("I", [word]))

    x, y = words(random, 32), words(random, 32)
    return launch(kernel, pack("I", x + y), "I", 160), rows(
        lambda i: dot(parts("b", x[i]), parts("B", y[i])) + i,
        lambda i: dot(parts("H", x[i]), parts("B", y[i])[2:]) + i,
        lambda i: 32 - (x[i] >> i | 1).bit_length(),
        lambda i: 31 << i,
        lambda i: signed(x[i], 9),
    )


# Clusters.


def ring(kernel, random):
    x = random.sample(range(1000), 8)
    expected = []
    for cluster in (0, 1):
        own = x[4 * cluster : 4 * cluster + 4]
        for rank in range(4):
            after = (rank + 1) % 4
            expected += [own[after], own[rank - 1], 0 if rank else sum(own), after, 1, cluster]
    return launch(kernel, pack("I", x), "I", 48, block=1, grid=8), expected


def post(kernel, random):
    x = words(random, 8)
    return launch(kernel, pack("I", x), "I", 8, block=1, grid=2), x[4:] + x[:4]


# Textures and surfaces.


def images(kernel, random):
    def create(function, *arguments):
        handle = ctypes.c_void_p()
        driver(function, ctypes.byref(handle), *arguments)
        return handle

    def resource(array):
        return struct.pack("iP", 0, array.value).ljust(144, b"\0")

    x, size, start = words(random, 32), ctypes.c_size_t(128), ctypes.c_size_t(0)
    uint32, channels, surface_flag, read_as_integer = 3, 1, 2, 1
    shape = struct.pack("3Q3I4x", 32, 0, 0, uint32, channels, surface_flag)
    source, target = (create("cuArray3DCreate_v2", shape) for _ in range(2))
    driver("cuMemcpyHtoA_v2", source, start, pack("I", x), size)
    sampling = pack("I", [0, 0, 0, 0, read_as_integer]).ljust(104, b"\0")
    texture = create("cuTexObjectCreate", resource(source), sampling, None)
    surface, out = (create("cuSurfObjectCreate", resource(array)) for array in (source, target))
    kernel.launch(out.value, texture.value, surface.value, block=32)
    got = ctypes.create_string_buffer(128)
    driver("cuMemcpyAtoH_v2", got, target, start, size)
    return unpack("I", got.raw), rows(lambda i: x[i] - x[31 - i] + 32)


# IR for libNVVM.


def modes(kernel, random):
    x = words(random, 32)
    return launch(kernel, pack("I", x), "I", 256), rows(
        lambda i: x[3],
        lambda i: x[i - 3 if i >= 3 else i],
        lambda i: x[i + 3 if i + 3 < 32 else i],
        lambda i: x[i ^ 3],
        lambda i: mask(lane for lane in LANES if x[lane] & 1),
        lambda i: any(word & 1 for word in x),
        lambda i: mask(lane for lane in LANES if x[lane] & 3 == x[i] & 3),
        lambda i: ALL,
    )


def tallies(kernel, random):
    x = random.sample(range(1000), 32)
    odd = sum(word & 1 for word in x)
    expected = rows(lambda i: sum(x), lambda i: 32 % 10, lambda i: odd)
    return launch(kernel, pack("I", x), "I", 96), expected


# CUB.


def block_sort(kernel, random):
    pool = [signed(word) for word in words(random, 300)]
    x = random.choices(pool, k=512)
    places = sorted(range(512), key=x.__getitem__)
    return launch(kernel, pack("i", x), "i", 1024, block=128), sorted(x) + places
