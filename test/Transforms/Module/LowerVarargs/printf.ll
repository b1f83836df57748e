; RUN: %pass(lower-varargs) %s | FileCheck %s
; RUN: %{both-readers}
; RUN: sed 's/^;POINTER//' %s | %ptx sm_90 - | FileCheck %s --check-prefix=POINTER

target triple = "nvptx64-nvidia-cuda"

; PTX: .extern .func (.param .b32 func_retval0) vprintf
declare i32 @printf(ptr, ...)

; POINTER: pointer = nvvmify_printf;
;POINTER @pointer = global ptr @printf

; Arguments get C's promotions, which other languages may not have made. Calls share a buffer.
; CHECK-LABEL: @k(
; CHECK-NEXT: [[BUFFER:%.*]] = alloca [40 x i8], align 8
; CHECK-NOT: alloca
; CHECK: store i32 -1,
; CHECK: store i32 255,
; CHECK: store i32 1,
; CHECK: store double 5.000000e-01,
; CHECK: store double 2.000000e+00,
; CHECK: store ptr %{{[0-9]+}},
; CHECK: call i32 @vprintf(ptr %format, ptr [[BUFFER]])
; CHECK: call i32 @vprintf(ptr %format, ptr [[BUFFER]])
; CHECK: call i32 @vprintf(ptr %{{[0-9]+}}, ptr
define ptx_kernel void @k(ptr %format, ptr addrspace(1) %text) {
  call i32 (ptr, ...) @printf(ptr %format, i8 -1, i8 zeroext -1, i1 true, half 0.5, float 2.0,
                              ptr addrspace(1) %text)
  call i32 (ptr, ...) @printf(ptr %format, i32 7)
  call void @printf(ptr addrspace(1) %text)
  ret void
}
