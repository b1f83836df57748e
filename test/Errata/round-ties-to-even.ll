; llvm.round takes ties away from zero, and cvt.rni takes them to even.

; RUN: %show-ptx sm_90 %s
; FAULT: cvt.rni.f32.f32

define float @f(float %x) {
  %r = call float @llvm.round(float %x)
  ret float %r
}
