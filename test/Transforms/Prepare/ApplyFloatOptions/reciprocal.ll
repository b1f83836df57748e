; A third is no float, so a precise division by 3 can't be a multiplication.

; RUN: for arch in sm_90 sm_100; do %ptx $arch %s --prec-div | FileCheck %s || exit 1; done
; RUN: %ptx sm_90 %s | FileCheck %s --check-prefix=DEFAULT

; CHECK: div.rn.f32
; DEFAULT: mul.{{.*}}f32
define float @allowed(float %x) {
  %r = fdiv arcp float %x, 3.0
  ret float %r
}

; CHECK: div.rn.f64
define double @fast(double %x) {
  %r = fdiv fast double %x, 3.0
  ret double %r
}
