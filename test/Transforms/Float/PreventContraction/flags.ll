; RUN: %pass(prevent-contraction) %s | FileCheck %s
; RUN: for arch in sm_90 sm_100; do nvvmify compile %s --arch=$arch --emit=ptx -o - \
; RUN:   | FileCheck %s --check-prefix=PTX || exit; done

; CHECK-LABEL: @apart(
; CHECK-NEXT: %product = call float @llvm.nvvm.mul.rn.f(float %a, float %b)
; CHECK-NEXT: %sum = fadd contract float %product, %c
; PTX-LABEL: apart(
; PTX: mul.rn.f32
; PTX-NOT: fma
; PTX: ret;
define float @apart(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd contract float %product, %c
  ret float %sum
}

; CHECK-LABEL: @difference(
; CHECK: [[NEGATED:%.*]] = fneg double %c
; CHECK-NEXT: call double @llvm.nvvm.add.rn.d(double %product, double [[NEGATED]])
; PTX-LABEL: difference(
; PTX-NOT: fma
; PTX: add.rn.f64
define double @difference(double %a, double %b, double %c) {
  %product = fmul contract double %a, %b
  %difference = fsub double %product, %c
  ret double %difference
}

; CHECK-LABEL: @fused(
; CHECK-NEXT: fsub float -0.000000e+00, %a
; CHECK-NEXT: fmul contract
; CHECK-NEXT: fadd contract
; PTX-LABEL: fused(
; PTX-NOT: .rn.f32 {{.*}}0f80000000
; PTX: ret;
define float @fused(float %a, float %b, float %c) {
  %negated = fsub float -0.0, %a
  %product = fmul contract float %negated, %b
  %sum = fadd contract float %product, %c
  ret float %sum
}
