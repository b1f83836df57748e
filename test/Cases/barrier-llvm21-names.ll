; RUN: %{assemble}

; WHAT: A shared-memory tree sum and block-wide predicate reductions, using the barrier intrinsic names of LLVM 21 and 22.
; THREADS: 32
; EXPECT: 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 00000210 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c 0000000c
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@part = internal addrspace(3) global [32 x i32] poison, align 4

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in15 = getelementptr inbounds i32, ptr %in, i64 15
  %v16 = load i32, ptr %in15, align 4
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %mine = getelementptr inbounds i32, ptr %out, i32 %tid
  %mine2 = getelementptr inbounds i32, ptr %mine, i32 32
  %slot = getelementptr inbounds nuw i32, ptr addrspace(3) @part, i32 %tid
  store i32 %me, ptr addrspace(3) %slot, align 4
  br label %step
step:
  %span = phi i32 [ %v16, %entry ], [ %half, %next ]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %active = icmp ult i32 %tid, %span
  br i1 %active, label %add, label %next
add:
  %other = getelementptr i32, ptr addrspace(3) %slot, i32 %span
  %a = load i32, ptr addrspace(3) %slot, align 4
  %b = load i32, ptr addrspace(3) %other, align 4
  %c = add i32 %a, %b
  store i32 %c, ptr addrspace(3) %slot, align 4
  br label %next
next:
  %half = lshr i32 %span, 1
  %more = icmp ne i32 %half, 0
  br i1 %more, label %step, label %done
done:
  call void @llvm.nvvm.barrier.cta.sync.count(i32 1, i32 32)
  %total = load i32, ptr addrspace(3) @part, align 4
  store i32 %total, ptr %mine, align 4
  %big = icmp ugt i32 %me, 20
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %big)
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %big)
  %r = select i1 %any, i32 %count, i32 -1
  store i32 %r, ptr %mine2, align 4
  ret void
}

declare i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32, i1)
declare i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32, i1)
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare void @llvm.nvvm.barrier.cta.sync.count(i32, i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
