; The prototype is aligned to 1 byte, and the argument to 4.

; RUN: %show-cubin sm_90 %s
; FAULT: {{[Aa]}}lignment

define ptx_kernel void @k(ptr %f, ptr %p) {
  call void %f(ptr byval([3 x i8]) align 1 %p)
  ret void
}
