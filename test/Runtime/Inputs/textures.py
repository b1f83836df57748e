import random
import struct

import nvvmify

IR = """
define ptx_kernel void @sample(ptr %out, i64 %texture, float %x, float %y, float %z) {
  %texel = call {TYPE, TYPE, TYPE, TYPE}
      @llvm.nvvm.tex.unified.SHAPE.v4NAME.f32(i64 %texture, PLACE)
  store {TYPE, TYPE, TYPE, TYPE} %texel, ptr %out
  ret void
}
define ptx_kernel void @put(i64 %surface, i32 %byte, i32 %y, i32 %value) {
  call void @llvm.nvvm.sust.b.2d.i32.trap(i64 %surface, i32 %byte, i32 %y, i32 %value)
  ret void
}"""
out = nvvmify.Buffer(16)


def load(code, dimensions):
    kind, name = {"f": ("float", "f32"), "i": ("i32", "s32"), "I": ("i32", "u32")}[code]
    place = ", ".join(f"float %{axis}" for axis in "xyz"[:dimensions])
    ir = IR.replace("TYPE", kind).replace("NAME", name).replace("SHAPE", f"{dimensions}d")
    return nvvmify.Module(nvvmify.compile(ir.replace("PLACE", place)))


def sample(texture, *place, code="f"):
    load(code, len(place)).kernel("sample").launch(out, texture, *place, *[0] * (3 - len(place)))
    return struct.unpack("4" + code, out.read())


def check(name, channels, data, expected, code="f"):
    """The data is of an array of 3 by 2."""
    array = nvvmify.Array(name, 3, 2, channels=channels)
    array.write(data)
    assert array.read() == data
    texture = nvvmify.Texture(array)
    got = [
        v
        for i in range(6)
        for v in sample(texture, i % 3 + 0.5, i // 3 + 0.5, code=code)[:channels]
    ]
    assert all(abs(a - b) < 1e-7 for a, b in zip(got, expected, strict=True)), (name, got, expected)


random.seed(1)
for channels in (1, 2, 4):
    for letter in "BHIbhi":
        bits, signed = 8 * struct.calcsize(letter), letter.islower()
        top = 2 ** (bits - signed) - 1
        bottom = ~top * signed
        values = [bottom, top] + [random.randint(bottom, top) for _ in range(6 * channels - 2)]
        data = struct.pack(f"{len(values)}{letter}", *values)
        check(
            f"{'int' if signed else 'uint'}{bits}", channels, data, values, "i" if signed else "I"
        )
        if bits < 32:
            scaled = [max(value / top, -1) for value in values]
            check(f"{'snorm' if signed else 'unorm'}{bits}", channels, data, scaled)
    for name, letter in (("float16", "e"), ("float32", "f")):
        values = [random.randint(-99, 99) / 4 for _ in range(6 * channels)]
        check(name, channels, struct.pack(f"{len(values)}{letter}", *values), values)

words = [0, 2**32 - 1] + [random.getrandbits(32) for _ in range(4)]
fields = ((0, 1023), (10, 1023), (20, 1023), (30, 3))
scaled = [(word >> shift & top) / top for word in words for shift, top in fields]
check("unorm1010102", 4, struct.pack("6I", *words), scaled)

line = nvvmify.Array("float32", 4)
line.write(struct.pack("4f", 10, 20, 30, 40))
assert sample(nvvmify.Texture(line, linear_filter=True), 1.0)[0] == 15
for mode, value in (("wrap", 20), ("clamp", 40), ("mirror", 30), ("border", 7)):
    options = {"normalized_coordinates": True, "border_color": (7, 0, 0, 0)}
    assert sample(nvvmify.Texture(line, address_mode=mode, **options), 1.375)[0] == value, mode

cube = nvvmify.Array("float32", 2, 3, 4)
cube.write(struct.pack("24f", *range(24)))
assert sample(nvvmify.Texture(cube), 1.5, 1.5, 2.5)[0] == 15

plane = nvvmify.Array("uint32", 2, 2, surfaces=True)
plane.write(bytes(16))
load("I", 2).kernel("put").launch(nvvmify.Surface(plane), 4, 1, 42)
assert struct.unpack("4I", plane.read()) == (0, 0, 0, 42)
