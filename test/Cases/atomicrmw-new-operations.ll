; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: atomicrmw fmax, fmin, fmaximum, uinc_wrap, udec_wrap, usub_sat, usub_cond and nand under contention, at several scopes.
; THREADS: 32
; EXPECT: 42000000 c2000000 42000000 00000002 00000003 00000000 00000000 00000002 fffffff2
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in5 = getelementptr inbounds i32, ptr %in, i64 5
  %v6 = load i32, ptr %in5, align 4
  %q6 = zext i32 %v6 to i64
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %in12 = getelementptr inbounds i32, ptr %in, i64 12
  %v13 = load i32, ptr %in12, align 4
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %x = uitofp i32 %me to float
  %nx = fneg float %x
  %a = atomicrmw fmax ptr %out, float %x syncscope("device") monotonic, align 4
  %p1 = getelementptr i32, ptr %out, i32 1
  %b = atomicrmw fmin ptr %p1, float %nx syncscope("block") acq_rel, align 4
  %p2 = getelementptr i32, ptr %out, i32 2
  %c = atomicrmw fmaximum ptr %p2, float %x monotonic, align 4
  %p3 = getelementptr i32, ptr %out, i32 3
  %d = atomicrmw uinc_wrap ptr %p3, i32 %v9 syncscope("device") monotonic, align 4
  %p4 = getelementptr i32, ptr %out, i32 4
  %e = atomicrmw udec_wrap ptr %p4, i64 %q6 seq_cst, align 8
  %p6 = getelementptr i32, ptr %out, i32 6
  %p7 = getelementptr i32, ptr %out, i32 7
  %f = atomicrmw umax ptr %p6, i32 100 monotonic, align 4
  %g = atomicrmw umax ptr %p7, i32 100 monotonic, align 4
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %h = atomicrmw usub_sat ptr %p6, i32 %v7 monotonic, align 4
  %i = atomicrmw usub_cond ptr %p7, i32 %v7 syncscope("block") monotonic, align 4
  %p8 = getelementptr i32, ptr %out, i32 8
  %j = atomicrmw nand ptr %p8, i32 %v13 syncscope("device") release, align 4
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
