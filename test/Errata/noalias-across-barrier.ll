; After the barrier, the kernel does not load what another thread may have stored.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: bar.sync
; FAULT-NOT: ld.global
; FAULT: ret;

define ptx_kernel void @k(ptr noalias %p, ptr noalias %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %t, ptr %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  ret void
}
