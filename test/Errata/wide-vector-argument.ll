; PTX aligns no parameter to more than 128 bytes.

; RUN: %show-ptx sm_90 %s
; FAULT: .param .align 256

define void @f(ptr %p, <64 x i32> %v) {
  store <64 x i32> %v, ptr %p
  ret void
}
