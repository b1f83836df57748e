; The store is gone.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: .entry k
; FAULT-NOT: {{st(\.volatile)?\.local}}
; FAULT: ret;

define ptx_kernel void @k(i32 %x) {
  %v = alloca i32
  store volatile i32 %x, ptr %v
  ret void
}
