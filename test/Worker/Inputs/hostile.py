"""Writes NVVM IR that some libNVVM crashes, exits or hangs on.

hostile.py FOLDER          writes the modules
hostile.py FOLDER BITCODE  writes copies of the bitcode with one bit flipped
"""

import random
import sys
from pathlib import Path

HEADER = (Path(__file__).parents[2] / "Inputs/nvvm-header.ll").read_text()


def kernel(kind, body, rest=""):
    """A kernel in which `body` makes %r from %a and %b, which are loaded from %p and %q."""
    return f"""{HEADER}
!nvvm.annotations = !{{!1}}
!1 = !{{void ({kind}*, {kind}*, i32)* @k, !"kernel", i32 1}}
{rest}
define void @k({kind}* %p, {kind}* %q, i32 %n) {{
  %a = load {kind}, {kind}* %p
  %b = load {kind}, {kind}* %q
  {body}
  store {kind} %r, {kind}* %p
  ret void
}}
"""


def taking(kind):
    return f"""{HEADER}
!nvvm.annotations = !{{!1}}
!1 = !{{void ({kind}, {kind}*)* @k, !"kernel", i32 1}}
define void @k({kind} %a, {kind}* %p) {{
  store {kind} %a, {kind}* %p
  ret void
}}
"""


def math(name, rest=""):
    call = f"float @llvm.{name}.f32(float"
    return kernel("float", f"%r = call {call} %a)", f"declare {call})\n{rest}")


HARMLESS = kernel("i32", "%r = add i32 %a, %b")
MODULES = {
    "harmless": HARMLESS,
    "host-triple": HARMLESS.replace("nvptx64-nvidia-cuda", "x86_64-unknown-linux-gnu"),
    "sdiv-i96": kernel("i96", "%r = sdiv i96 %a, %b"),
    "i256-parameter": taking("i256"),
    "i256-argument": kernel("i256", "%r = call i256 @f(i256 %a)", "declare i256 @f(i256)"),
    "fp128-parameter": taking("fp128"),
    "fp128-add": kernel("fp128", "%r = fadd fp128 %a, %b"),
    "atomic-add-i128": kernel("i128", "%r = atomicrmw add i128* %q, i128 %a seq_cst"),
    "atomic-exchange-i128": kernel("i128", "%r = atomicrmw xchg i128* %q, i128 %a seq_cst"),
    **{name: math(name) for name in ("exp", "exp2", "log", "log2")},
    "exp-used": math(
        "exp",
        "@llvm.used = appending global [1 x i8*] "
        '[i8* bitcast (void (float*, float*, i32)* @k to i8*)], section "llvm.metadata"',
    ),
    "powi": kernel(
        "float",
        "%r = call float @llvm.powi.f32(float %a, i32 %n)",
        "declare float @llvm.powi.f32(float, i32)",
    ),
    "mul-overflow-i128": kernel(
        "i128",
        """%s = call {i128, i1} @llvm.smul.with.overflow.i128(i128 %a, i128 %b)
           %o = extractvalue {i128, i1} %s, 1
           %r = zext i1 %o to i128""",
        "declare {i128, i1} @llvm.smul.with.overflow.i128(i128, i128)",
    ),
    "variable-index": kernel(
        "float",
        """%w = bitcast float* %q to <4 x float>*
           %v = load <4 x float>, <4 x float>* %w
           %r = extractelement <4 x float> %v, i32 %n""",
    ),
    "cyclic-values": kernel("i32", "%s = add i32 %r, 1\n%r = add i32 %s, 1"),
    "symbol-name": HARMLESS.replace("@k", '@"a kernel"'),
    "cyclic-global": HARMLESS + "@g = global i8* bitcast (i8** @g to i8*)\n",
    "asm-operand": kernel("i32", '%r = call i32 asm "mov.b32 $0, $7;", "=r,r"(i32 %a)'),
    "intrinsic-signature": kernel(
        "i64",
        "%r = call i64 @llvm.nvvm.read.ptx.sreg.tid.x()",
        "declare i64 @llvm.nvvm.read.ptx.sreg.tid.x()",
    ),
    "address-space": kernel(
        "i32",
        """%c = addrspacecast i32* %q to i32 addrspace(7)*
           %r = load i32, i32 addrspace(7)* %c""",
    ),
    "constructor": HARMLESS
    + """
@llvm.global_ctors = appending global [1 x {i32, void ()*, i8*}]
    [{i32, void ()*, i8*} {i32 1, void ()* @start, i8* null}]
declare void @effect()
define void @start() {
  call void @effect()
  ret void
}
""",
}

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
if len(sys.argv) == 2:
    for name, text in MODULES.items():
        (folder / f"{name}.ll").write_text(text)
else:
    bitcode = Path(sys.argv[2]).read_bytes()
    for bit in random.Random(1).sample(range(32, 8 * len(bitcode)), 30):
        flipped = bytearray(bitcode)
        flipped[bit // 8] ^= 1 << bit % 8
        (folder / f"flipped-{bit}.bc").write_bytes(flipped)
