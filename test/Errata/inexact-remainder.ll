; A rounded quotient gives a wrong remainder once it is large.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: div.rn.f32
; FAULT-NEXT: cvt.r{{[mz]}}i.f32.f32

define float @f(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}
