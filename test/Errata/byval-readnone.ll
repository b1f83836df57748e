; libNVVM adds readonly to a grid constant, and then refuses the two together.

; RUN: %show-ptx sm_100 %s -O0
; FAULT: 'readnone and readonly' are incompatible

define ptx_kernel void @k(ptr readnone byval([4 x i32]) "nvvm.grid_constant" %unused) {
  ret void
}
