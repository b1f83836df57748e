; RUN: %pass(fold-libdevice) %s | FileCheck %s

declare double @__nv_pow(double, double)
declare float @__nv_acosf(float)
declare float @__nv_expf(float)
declare float @__nv_logf(float)
declare double @__nv_sin(float)

define double @__nv_cos(double %x) {
  ret double %x
}

; CHECK-LABEL: @folded(
; CHECK-NEXT: store double 6.400000e+01
; CHECK-NEXT: store float 0x400921FB60000000
define void @folded(ptr %p) {
  %eight = call double @__nv_pow(double 2.0, double 3.0)
  %square = call double @__nv_pow(double %eight, double 2.0)
  store double %square, ptr %p
  %pi = call float @__nv_acosf(float -1.0)
  store float %pi, ptr %p
  ret void
}

; A denormal result, a NaN, another type and the module's own function.
; CHECK-LABEL: @kept(
; CHECK-COUNT-4: call
define void @kept() {
  call float @__nv_expf(float -100.0)
  call float @__nv_logf(float -1.0)
  call double @__nv_sin(float 1.0)
  call double @__nv_cos(double 1.0)
  ret void
}
