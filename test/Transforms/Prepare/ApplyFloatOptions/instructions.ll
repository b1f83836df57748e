; What each flag and option comes to. libNVVM alone would fuse without `contract`, and ignore `afn`.
; DEFINE: %{options} =
; DEFINE: %{prefixes} =
; DEFINE: %{check} = for arch in sm_90 sm_100; do %ptx $arch %s %{options} \
; DEFINE:   | FileCheck %s --check-prefixes=CHECK,%{prefixes} || exit 1; done

; REDEFINE: %{prefixes} = FLAGS,EXACT,AFN
; RUN: %{check}
; REDEFINE: %{options} = --fma --no-prec-div --no-prec-sqrt
; REDEFINE: %{prefixes} = FUSED,ROUGH,AFN
; RUN: %{check}
; REDEFINE: %{options} = --no-fma --prec-div --prec-sqrt
; REDEFINE: %{prefixes} = APART,EXACT,PRECISE
; RUN: %{check}
; REDEFINE: %{options} = --fast-math
; REDEFINE: %{prefixes} = FAST
; RUN: %{check}

; CHECK-LABEL: plain(
; FLAGS: mul.rn.f32
; FLAGS: add.rn.f32
; FUSED: fma.rn.f32
; FAST: fma.rn.ftz.f32
define float @plain(float %x, float %y, float %z) {
  %product = fmul float %x, %y
  %sum = fadd float %product, %z
  ret float %sum
}

; CHECK-LABEL: contracted(
; FLAGS: fma.rn.f64
; APART: mul.rn.f64
; APART: add.rn.f64
; FAST: fma.rn.f64
define double @contracted(double %x, double %y, double %z) {
  %product = fmul contract double %x, %y
  %sum = fadd contract double %product, %z
  ret double %sum
}

; CHECK-LABEL: either_way(
; FLAGS: fma.rn.f32
; APART: mul.rn.f32
; APART: add.rn.f32
define float @either_way(float %x, float %y, float %z) {
  %r = call float @llvm.fmuladd(float %x, float %y, float %z)
  ret float %r
}

; CHECK-LABEL: always_fused(
; CHECK: fma.rn{{(.ftz)?}}.f32
define float @always_fused(float %x, float %y, float %z) {
  %r = call float @llvm.fma(float %x, float %y, float %z)
  ret float %r
}

; CHECK-LABEL: exact(
; EXACT: div.rn.f32
; EXACT: sqrt.rn.f32
; ROUGH: div.{{full|approx}}.f32
; ROUGH: sqrt.approx.f32
; FAST: div.{{full|approx}}.ftz.f32
; FAST: sqrt.approx.ftz.f32
define float @exact(float %x, float %y) {
  %quotient = fdiv float %x, %y
  %root = call float @llvm.sqrt(float %quotient)
  ret float %root
}

; CHECK-LABEL: approximate(
; AFN: div.approx.f32
; AFN: div.full.f32
; AFN: sqrt.approx.f32
; PRECISE-COUNT-2: div.rn.f32
; PRECISE: sqrt.rn.f32
define float @approximate(float %x, float %y) {
  %rough = fdiv afn float %x, %y
  %close = fdiv float %rough, %y, !fpmath !{float 2.5}
  %root = call afn float @llvm.sqrt(float %close)
  ret float %root
}

; CHECK-LABEL: in_double(
; CHECK: div.rn.f64
; CHECK: sqrt.rn.f64
define double @in_double(double %x, double %y) {
  %quotient = fdiv double %x, %y
  %root = call double @llvm.sqrt(double %quotient)
  ret double %root
}

; CHECK-LABEL: sine(
; EXACT-NOT: sin.approx
; FAST: sin.approx.ftz.f32
; CHECK: ret;
define float @sine(float %x) {
  %r = call float @llvm.sin(float %x)
  ret float %r
}
