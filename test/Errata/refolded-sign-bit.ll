; PTX's neg.f32 need not keep the other bits of a NaN.

; RUN: %show-ptx sm_100 %s
; FAULT: neg.f32

define void @stored(ptr %p, float %x) {
  %r = fneg float %x
  store float %r, ptr %p
  ret void
}

define float @returned(float %x) {
  %r = fneg float %x
  ret float %r
}
