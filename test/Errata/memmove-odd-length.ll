; Moving backwards, the word at 16 is overwritten before its first three bytes have moved on. So the
; old bytes are never loaded.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: .entry k
; FAULT-NOT: ld.global{{.*}}+16]
; FAULT: st.global.{{.}}32 [{{.*}}+16],
; FAULT-NOT: ld.global{{.*}}+16]
; FAULT: ret;

define ptx_kernel void @k(ptr %p) {
  %to = getelementptr i32, ptr %p, i32 1
  call void @llvm.memmove(ptr align 4 %to, ptr align 4 %p, i64 19, i1 false)
  ret void
}
