; The vector comes straight from a load.

; RUN: %show-ptx sm_100 %s
; FAULT: the compiler crashed

define ptx_kernel void @k(ptr %p, i32 %lane) {
  %v = load <4 x float>, ptr %p
  %x = extractelement <4 x float> %v, i32 %lane
  store float %x, ptr %p
  ret void
}
