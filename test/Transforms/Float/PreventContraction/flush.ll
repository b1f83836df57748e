; RUN: %pass(prevent-contraction) %s | FileCheck %s

; CHECK: call float @llvm.nvvm.mul.rn.ftz.f(float %a, float %a)
; CHECK: call double @llvm.nvvm.mul.rn.d(double %b, double %b)
define void @f(float %a, double %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %narrow = fmul float %a, %a
  %wide = fmul double %b, %b
  ret void
}
