; A loop copies forwards, whatever the two addresses are.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: ld.global
; FAULT: st.global
; FAULT: bra

define ptx_kernel void @k(ptr %from, ptr %to) {
  %v = load [20 x i64], ptr %from
  store [20 x i64] %v, ptr %to
  ret void
}
