import llvmlite.binding
import nvvmify
import torch
import triton
import triton.language as tl
from llvmlite import ir


def build_saxpy():
    f32, i32 = ir.FloatType(), ir.IntType(32)
    module = ir.Module("saxpy")
    module.triple = "nvptx64-nvidia-cuda"
    signature = ir.FunctionType(ir.VoidType(), [f32, f32.as_pointer(), f32.as_pointer()])
    function = ir.Function(module, signature, "saxpy")
    function.calling_convention = "ptx_kernel"
    thread = ir.Function(module, ir.FunctionType(i32, []), "llvm.nvvm.read.ptx.sreg.tid.x")
    builder = ir.IRBuilder(function.append_basic_block())
    index = builder.call(thread, [])
    a, x, y = function.args
    x, y = builder.gep(x, [index]), builder.gep(y, [index])
    builder.store(builder.fadd(builder.fmul(a, builder.load(x)), builder.load(y)), y)
    builder.ret_void()
    return module


def check_llvmlite():
    module = build_saxpy()
    parsed = llvmlite.binding.parse_assembly(str(module))
    stream = torch.cuda.Stream()
    for source in (module, parsed, parsed.as_bitcode()):
        saxpy = nvvmify.Module(nvvmify.compile(source)).kernel("saxpy")
        with torch.cuda.stream(stream):
            x, y = torch.rand(2, 1000, device="cuda")
            expected = 3 * x + y
            saxpy.launch(3, x, y, block=1000, stream=stream)
            assert torch.equal(y, expected)
    try:
        saxpy.launch(3, x.cpu(), y)
    except nvvmify.UsageError as error:
        assert "not on a GPU" in str(error), error
    else:
        raise AssertionError("a tensor on the CPU was taken")


@triton.jit
def softmax(out, x, columns, BLOCK: tl.constexpr):
    lanes = tl.arange(0, BLOCK)
    offsets = tl.program_id(0) * columns + lanes
    row = tl.load(x + offsets, mask=lanes < columns, other=-float("inf"))
    powers = tl.exp(row - tl.max(row, axis=0))
    tl.store(out + offsets, powers / tl.sum(powers, axis=0), mask=lanes < columns)


@triton.jit
def matmul(out, a, b, size, TILE: tl.constexpr):
    lanes = tl.arange(0, TILE)
    rows, columns = tl.program_id(0) * TILE + lanes, tl.program_id(1) * TILE + lanes
    total = tl.zeros((TILE, TILE), tl.float32)
    for k in range(0, size, TILE):
        left = tl.load(a + rows[:, None] * size + (k + lanes)[None, :])
        right = tl.load(b + (k + lanes)[:, None] * size + columns[None, :])
        total = tl.dot(left, right, total)
    tl.store(out + rows[:, None] * size + columns[None, :], total)


def run_triton(function, grid, *arguments, **constants):
    """Takes Triton's IR without running its code, and launches ours."""
    compiled = function.warmup(*arguments, grid=grid, **constants)
    arch = next(
        line.split()[1].rstrip(",")
        for line in compiled.asm["ptx"].splitlines()
        if line.startswith(".target")
    )
    cubin = nvvmify.compile(compiled.asm["llir"], arch=arch, fma=True)
    kernel = nvvmify.Module(cubin).kernel(compiled.metadata.name)
    scratch = [None] * (len(kernel.signature.parameters) - len(arguments))
    kernel.launch(
        *arguments,
        *scratch,
        grid=grid,
        block=32 * compiled.metadata.num_warps,
        shared_memory=compiled.metadata.shared,
        stream=torch.cuda.current_stream(),
    )


def check_triton():
    x = torch.randn(37, 781, device="cuda")
    out = torch.zeros_like(x)
    run_triton(softmax, (37,), out, x, 781, BLOCK=1024)
    torch.testing.assert_close(out, torch.softmax(x, dim=1), rtol=1e-5, atol=1e-8)

    # Sums of small integers are exact.
    a, b = torch.randint(-4, 5, (2, 256, 256), device="cuda").half()
    out = torch.zeros(256, 256, device="cuda")
    run_triton(matmul, (4, 4), out, a, b, 256, TILE=64)
    assert torch.equal(out.cpu(), a.cpu().float() @ b.cpu().float())


check_llvmlite()
check_triton()
