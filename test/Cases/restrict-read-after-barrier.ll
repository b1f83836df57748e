; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Thread 0 writes through a noalias argument, and all read it after a barrier, as CUDA code with __restrict__ does.
; THREADS: 64
; EXPECT: 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d 0000004d
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr noalias %out, ptr noalias %in) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lead = icmp eq i32 %t, 0
  br i1 %lead, label %w, label %j
w:
  store i32 77, ptr %in, align 4
  br label %j
j:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v = load i32, ptr %in, align 4
  %mine = getelementptr i32, ptr %out, i32 %t
  store i32 %v, ptr %mine, align 4
  ret void
}
