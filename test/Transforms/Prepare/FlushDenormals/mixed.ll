; Where functions differ, each operation flushes for itself, and keeps to that when inlined.
; RUN: %pass(flush-denormals) %s | FileCheck %s --implicit-check-not=denormal-fp-math
; RUN: %{both-readers}

; CHECK-LABEL: @flushing(
; CHECK-NEXT: call float @llvm.nvvm.mul.rn.ftz.f(
; CHECK-NEXT: call float @llvm.nvvm.div.rn.ftz.f(
; CHECK-NEXT: call float @llvm.nvvm.sqrt.rn.ftz.f(
define internal float @flushing(float %x) alwaysinline "denormal-fp-math-f32"="preserve-sign" {
  %product = fmul float %x, %x
  %quotient = fdiv float %product, %x
  %root = call float @llvm.sqrt(float %quotient)
  ret float %root
}

; CHECK-LABEL: @ieee(
; CHECK: fadd float
; PTX-LABEL: ieee(
; PTX: mul.rn.ftz.f32
; PTX: div.rn.ftz.f32
; PTX: sqrt.rn.ftz.f32
; PTX: add.rn.f32
define float @ieee(float %x) {
  %inner = call float @flushing(float %x)
  %sum = fadd float %inner, %x
  ret float %sum
}

; CHECK-LABEL: @inputs_only(
; CHECK-NEXT: [[TINY:%.*]] = call i1 @llvm.is.fpclass.f64(double %x, i32 144)
; CHECK-NEXT: [[X:%.*]] = select i1 [[TINY]], double 0.000000e+00, double %x
; CHECK: %r = fmul double [[X]],
; CHECK-NEXT: ret double %r
define double @inputs_only(double %x) "denormal-fp-math"="ieee,positive-zero" {
  %r = fmul double %x, 3.0
  ret double %r
}

; CHECK-LABEL: @dynamic(
; CHECK-NEXT: fmul float %x, %x
define float @dynamic(float %x) "denormal-fp-math"="dynamic" {
  %r = fmul float %x, %x
  ret float %r
}
