; The store is an ordinary one.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: st.global

define ptx_kernel void @k(ptr %p, i64 %x) {
  %wide = zext i64 %x to i128
  store volatile i128 %wide, ptr %p
  ret void
}
