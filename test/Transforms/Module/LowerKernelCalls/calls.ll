; RUN: %pass(lower-kernel-calls) %s | FileCheck %s
; RUN: env PTXAS=-c %ptx sm_90 %s | FileCheck %s --check-prefix=PTX
; RUN: env PTXAS=-c %ptx sm_100 %s | FileCheck %s --check-prefix=PTX

; PTX: .extern .entry external
declare ptx_kernel void @external()

; CHECK: define ptx_kernel void @inner(ptr byval(i32) "nvvm.grid_constant" %in, ptr %out)
; PTX: .visible .entry inner(
define ptx_kernel void @inner(ptr byval(i32) "nvvm.grid_constant" %in, ptr %out) {
  %value = load i32, ptr %in
  store volatile i32 %value, ptr %out
  ret void
}

; An address is still the kernel's, for a launch from the device.
; CHECK: call void @inner_body(
; CHECK: store volatile ptr @inner,
; CHECK: define internal void @inner_body(ptr byval(i32) %in, ptr %out)
; PTX: .visible .entry outer(
; PTX: st.volatile.global.{{[ub]}}32
; PTX: mov.{{[ub]}}64 {{.*}}, inner;
define ptx_kernel void @outer(ptr %in, ptr %out) {
  call void @inner(ptr byval(i32) %in, ptr %out)
  store volatile ptr @inner, ptr %out
  store volatile ptr @external, ptr %out
  ret void
}
