; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A { i8, i8, i8, i8 } goes byval through a function pointer.
; THREADS: 1
; EXPECT: 00000007
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@fp = addrspace(1) global ptr @first
define i32 @first(ptr byval({ i8, i8, i8, i8 }) align 1 %s) noinline {
  %v = load i32, ptr %s, align 1
  ret i32 %v
}
define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %p7 = getelementptr i32, ptr %in, i64 6
  %v7 = load i32, ptr %p7, align 4
  %f = load volatile ptr, ptr addrspace(1) @fp
  %r = call i32 %f(ptr byval({ i8, i8, i8, i8 }) align 1 %p7)
  %o0 = getelementptr i32, ptr %out, i64 0
  store i32 %r, ptr %o0, align 4
  ret void
}
