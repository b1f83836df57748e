; The mask has its top bit set.

; RUN: %show-ptx sm_90 %s
; FAULT: pmevent.mask -32767

define ptx_kernel void @k() {
  call void @llvm.nvvm.pm.event.mask(i16 32769)
  ret void
}
