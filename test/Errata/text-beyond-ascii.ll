; libNVVM copies the comment.

; RUN: %show-cubin sm_90 %s
; RUN: %show-cubin sm_100 %s
; FAULT: Unexpected non-ASCII character

define ptx_kernel void @k() {
  call void asm sideeffect "membar.cta; // d\C3\A9j\C3\A0 vu", ""()
  ret void
}
