; RUN: %pass(lower-min-max;arch=sm_75) %s -o %t.ll
; RUN: not grep -E 'call .*@llvm\.m..imum' %t.ll
; RUN: opt -S -passes=always-inline,instcombine %t.ll | FileCheck %s
; RUN: %ptx sm_75 %s | FileCheck %s --check-prefix=OLD --implicit-check-not=.NaN
; RUN: %{both-readers}

; OLD: min.f32
; PTX: min.NaN.f32
define float @minimum(float %x, float %y) alwaysinline {
  %r = call float @llvm.minimum(float %x, float %y)
  ret float %r
}

; PTX: max.f64
define double @maximumnum(double %x, double %y) alwaysinline {
  %r = call double @llvm.maximumnum(double %x, double %y)
  ret double %r
}

; PTX: max.NaN.bf16x2
define <2 x bfloat> @pair(<2 x bfloat> %x, <2 x bfloat> %y) {
  %r = call <2 x bfloat> @llvm.maximum(<2 x bfloat> %x, <2 x bfloat> %y)
  ret <2 x bfloat> %r
}

; CHECK-LABEL: @values(
define void @values(ptr %p) {
; CHECK-NEXT: store volatile float -0.000000e+00,
  %a = call float @minimum(float 0.0, float -0.0)
  store volatile float %a, ptr %p
; CHECK-NEXT: store volatile float 0x7FF8000000000000,
  %b = call float @minimum(float 1.0, float 0x7FF8000000000000)
  store volatile float %b, ptr %p
; CHECK-NEXT: store volatile double 0.000000e+00,
  %c = call double @maximumnum(double -0.0, double 0.0)
  store volatile double %c, ptr %p
; CHECK-NEXT: store volatile double 1.000000e+00,
  %d = call double @maximumnum(double 0x7FF8000000000000, double 1.0)
  store volatile double %d, ptr %p
  ret void
}
