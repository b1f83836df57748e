; RUN: %pass(lower-constrained-float) %s | FileCheck %s --implicit-check-not='call{{.*}}constrained'
; RUN: %{both-readers}

; CHECK-LABEL: @nearest(
; CHECK-NEXT: fadd float %x, %x
; CHECK-NEXT: call float @llvm.exp.f32(
; CHECK-NEXT: fcmp olt float
define i1 @nearest(float %x) strictfp {
  %a = call float @llvm.experimental.constrained.fadd(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %b = call float @llvm.experimental.constrained.exp(float %a, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %c = call i1 @llvm.experimental.constrained.fcmps(float %b, float %x, metadata !"olt", metadata !"fpexcept.strict")
  ret i1 %c
}

; PTX-LABEL: directed(
; PTX: cvt.rp.f64.s64
; PTX: add.rm.f64
; PTX: mul.rz.f64
; PTX: div.rp.f64
; PTX: fma.rm.f64
; PTX: sqrt.rz.f64
; PTX: cvt.rpi.f64.f64
define double @directed(i64 %n, double %x) strictfp {
  %a = call double @llvm.experimental.constrained.sitofp(i64 %n, metadata !"round.upward", metadata !"fpexcept.ignore")
  %b = call double @llvm.experimental.constrained.fsub(double %a, double %x, metadata !"round.downward", metadata !"fpexcept.ignore")
  %c = call double @llvm.experimental.constrained.fmul(double %b, double %x, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %d = call double @llvm.experimental.constrained.fdiv(double %c, double %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  %e = call double @llvm.experimental.constrained.fma(double %d, double %x, double %x, metadata !"round.downward", metadata !"fpexcept.ignore")
  %f = call double @llvm.experimental.constrained.sqrt(double %e, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %g = call double @llvm.experimental.constrained.rint(double %f, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret double %g
}
