; The call has a parameter for the half, and nothing is stored there.

; RUN: %show-ptx sm_90 %s
; FAULT: .param .b{{16|32}} param0;
; FAULT-NOT: st.param
; FAULT: call.uni

declare void @f(half)

define ptx_kernel void @k(ptr %p) {
  %h = load half, ptr %p
  call void @f(half %h)
  ret void
}
