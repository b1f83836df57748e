; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Initializers hold the generic address of a variable in constant memory.
; THREADS: 1
; EXPECT: 0000002a
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@outer = private addrspace(1) constant ptr addrspacecast (ptr addrspace(4) @inner to ptr)
@inner = internal addrspace(4) constant { ptr, i32 } { ptr addrspacecast (ptr addrspace(4) @inner to ptr), i32 42 }

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %first = icmp eq i32 %one, 1
  %start = select i1 %first, ptr addrspacecast (ptr addrspace(1) @outer to ptr), ptr addrspacecast (ptr addrspace(4) @inner to ptr)
  %next = load ptr, ptr %start
  %last = load ptr, ptr %next
  %at = getelementptr i8, ptr %last, i64 8
  %value = load i32, ptr %at
  %out0 = getelementptr i32, ptr %out, i32 0
  store i32 %value, ptr %out0, align 4
  ret void
}
