; The operation is relaxed and at device scope, with no fence.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT-NOT: {{fence|membar}}
; FAULT: {{atom|red}}.global.add.u32
; FAULT-NOT: {{fence|membar}}
; FAULT: ret;

define ptx_kernel void @k(ptr %p) {
  atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
