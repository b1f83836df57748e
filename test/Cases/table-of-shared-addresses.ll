; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: a constant table of the addresses of shared variables, as LLVM makes of a switch.
; THREADS: 1
; EXPECT: 00000007 00000009
target triple = "nvptx64-nvidia-cuda"

@a = internal addrspace(3) global [8 x i32] undef
@b = internal addrspace(3) global [8 x i32] undef
@table = private unnamed_addr constant [3 x ptr addrspace(3)] [ptr addrspace(3) @a, ptr addrspace(3) @b, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @a, i32 2)]

define ptx_kernel void @k(ptr %out, ptr %in) {
  store i32 5, ptr addrspace(3) @a
  store i32 7, ptr addrspace(3) @b
  store i32 9, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @a, i32 2)
  %one = load i32, ptr %in
  %entry = getelementptr inbounds [3 x ptr addrspace(3)], ptr @table, i32 0, i32 %one
  %p = load ptr addrspace(3), ptr %entry
  %x = load i32, ptr addrspace(3) %p
  store i32 %x, ptr %out
  %next = getelementptr inbounds ptr addrspace(3), ptr %entry, i32 1
  %q = load ptr addrspace(3), ptr %next
  %y = load i32, ptr addrspace(3) %q
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %y, ptr %second
  ret void
}
