; This sinf gives 3 for every argument.

; RUN: %show-ptx sm_90 %s
; FAULT: .entry k(
; FAULT-NOT: {{0f40400000|1077936128}}
; FAULT: ret;

define internal float @sinf(float %x) {
  ret float 3.0
}

define ptx_kernel void @k(ptr %p) {
  %r = call float @sinf(float 0.0)
  store float %r, ptr %p
  ret void
}
