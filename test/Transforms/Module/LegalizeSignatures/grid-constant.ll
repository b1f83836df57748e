; An escaping byval parameter is copied to the stack, unless it is a grid constant.
; RUN: env PTXAS=-c %ptx sm_90 %s | FileCheck %s
; RUN: env PTXAS=-c %ptx sm_100 %s -O0 | FileCheck %s
; RUN: %if cuda-12.2 %{ nvvmify compile %s --arch=sm_75 --cuda-path=%deps/cuda-12.2 --emit=ptx -o - \
; RUN:   | FileCheck %s %}

declare void @use(ptr)

; CHECK-LABEL: .entry constant(
; CHECK-NOT: .local
; CHECK: cvta.param.u64
define ptx_kernel void @constant(i32 %first, ptr byval([32 x i32]) align 64 "nvvm.grid_constant" %p) {
  call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: .entry copied(
; CHECK: .local
; CHECK-NOT: cvta.param
define ptx_kernel void @copied(ptr byval([32 x i32]) align 64 %p) {
  call void @use(ptr %p)
  ret void
}
