"""Prints a module that counts where PTX's video instructions differ from a model of the manual.

With --cpu it has a main function, and leaves out the forms that stay in assembly.
"""

import itertools
import operator
import sys

CPU = "--cpu" in sys.argv
TESTS = ["eq", "ne", "lt", "le", "gt", "ge"]
OPERATIONS = {
    "vadd": (operator.add, ["", ".sat"]),
    "vsub": (operator.sub, ["", ".sat"]),
    "vabsdiff": (lambda x, y: abs(x - y), ["", ".sat", ".add"]),
    "vavrg": (lambda x, y: (x + y + (x + y >= 0)) >> 1, [""]),
    "vmax": (max, [""]),
    "vmin": (min, [""]),
    "vset": (None, [f".{test}" for test in TESTS]),
}


def model(function, mode, width, signed, x, y, z):
    low, high = (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)
    result = z if mode == ".add" else 0
    for shift in range(0, 32, width):
        a, b = (((word >> shift) - low) % (1 << width) + low for word in (x, y))
        lane = (function or getattr(operator, mode[1:]))(a, b)
        lane = min(max(lane, low), high) if mode == ".sat" else lane
        result += lane if mode == ".add" else lane % (1 << width) << shift
    return result % (1 << 32)


def operands(width):
    """Each pair of edges in each lane, beside other pairs."""
    top = 1 << width - 1
    edges = [0, 1, 2, top // 2, top - 2, top - 1, top, top + 1, 2 * top - 2, 2 * top - 1]
    pairs = list(itertools.product(edges, edges))
    for first in range(len(pairs)):
        lanes = [pairs[(first + 37 * n) % len(pairs)] for n in range(32 // width)]
        yield [sum(lane[side] << n * width for n, lane in enumerate(lanes)) for side in (0, 1)]


names = []
for (name, (function, modes)), count, kind in itertools.product(OPERATIONS.items(), (2, 4), "su"):
    for mode in modes:
        stays = name == "vabsdiff" and count == 4 or name in ("vadd", "vsub") and not mode
        if CPU and stays:
            continue
        # A comparison's ones become a mask, as in clang's headers.
        scale = (1 << 32 // count) - 1 if mode in (".ne", ".ge") else 1
        opcode = f"{name}{count}{f'.{kind}32' * (2 if name == 'vset' else 3)}{mode}"
        rows = [
            (x, y, model(function, mode, 32 // count, kind == "s", x, y, 77) * scale)
            for x, y in operands(32 // count)
        ]
        table = ", ".join(f"<3 x i32> <i32 {x}, i32 {y}, i32 {r}>" for x, y, r in rows)
        names.append(opcode)
        print(f"""
@table.{opcode} = internal global [{len(rows)} x <3 x i32>] [{table}]
define internal i32 @{opcode}(i32 %before) noinline {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %before, %entry ], [ %faults, %loop ]
  %at = getelementptr <3 x i32>, ptr @table.{opcode}, i32 %i
  %row = load volatile <3 x i32>, ptr %at
  %x = extractelement <3 x i32> %row, i32 0
  %y = extractelement <3 x i32> %row, i32 1
  %expected = extractelement <3 x i32> %row, i32 2
  %result = call i32 asm "{opcode} $0,$1,$2,$3;", "=r,r,r,r"(i32 %x, i32 %y, i32 77)
  %shifted = shl i32 %result, {32 // count}
  %mask = sub i32 %shifted, %result
  %differs = icmp ne i32 {"%mask" if scale > 1 else "%result"}, %expected
  %fault = zext i1 %differs to i32
  %faults = add i32 %sum, %fault
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, {len(rows)}
  br i1 %again, label %loop, label %end
end:
  ret i32 %faults
}}""")

print("define i32 @main() {" if CPU else "define ptx_kernel void @k(ptr %out) {")
print("  %faults0 = add i32 0, 0")
for n, opcode in enumerate(names):
    print(f"  %faults{n + 1} = call i32 @{opcode}(i32 %faults{n})")
if CPU:
    print(f"  %any = call i32 @llvm.umin(i32 %faults{len(names)}, i32 1)\n  ret i32 %any\n}}")
else:
    print(f"  store i32 %faults{len(names)}, ptr %out\n  ret void\n}}")
