"""Writes modules that are deep, wide or long into the current folder."""

from pathlib import Path


def array(depth):
    return "[1 x " * depth + "i32" + "]" * depth


def total(depth):
    return "sub (i64 1, i64 " * depth + "ptrtoint (ptr @g to i64)" + ")" * depth


def chain(depth):
    nodes = "".join(f"!{i} = !{{!{i + 1}}}\n" for i in range(depth))
    return f"!chain = !{{!0}}\n{nodes}!{depth} = !{{}}\n"


def loops(count):
    loop = """before{i}:
          br label %loop{i}
        loop{i}:
          %index{i} = phi i32 [%first, %before{i}], [%next{i}, %loop{i}]
          store i32 %index{i}, ptr %p
          %next{i} = add i32 %index{i}, 4
          %more{i} = icmp slt i32 %next{i}, 100
          br i1 %more{i}, label %loop{i}, label %before{next}
    """
    body = "".join(loop.format(i=i, next=i + 1) for i in range(count))
    return f"define ptx_kernel void @k(ptr %p, i32 %first) {{\n{body}before{count}:\nret void\n}}"


def kernels(count):
    kernel = """@alias{i} = alias void (i96), ptr @k{i}
        @cycle{i} = addrspace(1) global ptr addrspace(1) @cycle{i}
        define ptx_kernel void @k{i}(i96 %x) {{
          store i96 %x, ptr getelementptr (<3 x i4>, ptr addrspacecast (
              ptr addrspace(1) @cycle{i} to ptr), i64 1)
          ret void
        }}
    """
    return "".join(kernel.format(i=i) for i in range(count))


doubling = "".join(f"%t{i} = type {{ %t{i + 1}, %t{i + 1} }}\n" for i in range(50))
types = "".join(f"%t{i} = type {{ %t{i + 1} }}\n" for i in range(50_000))
for name, text in {
    "brackets": f"@g = global {array(1_000_000)} zeroinitializer",
    "named-types": f"{types}%t50000 = type {{ i32 }}\n@g = global %t0 zeroinitializer",
    "deep-constant": f"@g = global i64 0\n@h = global i64 {total(1100)}",
    "metadata": chain(300_000),
    "wide": "@g = global <1000000 x i32> zeroinitializer",
    "doubling": f"{doubling}%t50 = type {{ i8 }}\n@g = global %t0 zeroinitializer",
    "initializer": "@g = global {i8, [4000000000 x i8]} {i8 1, [4000000000 x i8] zeroinitializer}",
    "loops": loops(4000),
    "kernels": kernels(10_000),
    "within": f"""{chain(29_000)}; {"(" * 2000}
        @text = addrspace(1) global [2000 x i8] c"{"[" * 2000}"
        @deep = addrspace(1) global {array(990)} zeroinitializer""",
}.items():
    Path(f"{name}.ll").write_text(f'target triple = "nvptx64-nvidia-cuda"\n{text}\n')
