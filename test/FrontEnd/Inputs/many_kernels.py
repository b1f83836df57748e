"""Prints six long kernels. All call a helper, and the first and last share a variable."""

print("""target triple = "nvptx64-nvidia-cuda"
@counter = internal addrspace(1) global i32 0
@host_only = addrspace(1) global i32 7
@named = addrspace(1) global i32 8
@table = private unnamed_addr addrspace(1) constant [4 x i32] [i32 3, i32 5, i32 7, i32 11]

define internal i32 @helper(i32 %x) noinline {
  %index = and i32 %x, 3
  %entry = getelementptr i32, ptr addrspace(1) @table, i32 %index
  %factor = load i32, ptr addrspace(1) %entry
  %y = mul i32 %x, %factor
  ret i32 %y
}""")

STEPS = 500
for kernel in range(6):
    print(f"define ptx_kernel void @k{kernel}(ptr %p) {{\n  %x0 = load i32, ptr %p")
    for i in range(STEPS):
        print(f"  %a{i} = mul i32 %x{i}, {2 * (i + kernel) + 3}")
        print(f"  %b{i} = lshr i32 %a{i}, 7")
        print(f"  %x{i + 1} = xor i32 %a{i}, %b{i}")
    print(f"  %y = call i32 @helper(i32 %x{STEPS})")
    if kernel in (0, 5):
        print("  %old = load i32, ptr addrspace(1) @counter")
        print("  store i32 %y, ptr addrspace(1) @counter")
    if kernel == 2:
        print('  call void asm sideeffect "prefetch.global.L2 [named];", ""()')
    print(f"  %z = add i32 %y, {'%old' if kernel in (0, 5) else 0}")
    print("  store i32 %z, ptr %p\n  ret void\n}")
