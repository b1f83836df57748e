; The host puts the struct at offset 1, and the kernel would look for it at 8.

; RUN: %show-ptx sm_100 %s
; FAULT: .param .align 8 .b8 k_param_1[16]

define ptx_kernel void @k(i8 %first, ptr byval({ i64, i64 }) align 1 %packed, ptr %out) {
  %x = load i64, ptr %packed, align 1
  store i64 %x, ptr %out
  ret void
}
