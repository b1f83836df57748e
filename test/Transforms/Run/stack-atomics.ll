; One function does its atomics on the stack, in shared memory and in global memory.
; REQUIRES: gpu
; RUN: %run_each_way %s --block=32 -- i32:3:print | FileCheck %s --match-full-lines

; CHECK: arg0 = 3 96 96

@shared = internal addrspace(3) global i32 0

define internal void @add_three(ptr %p) noinline {
  atomicrmw add ptr %p, i32 1 syncscope("device") monotonic
  atomicrmw add ptr %p, i8 2 acq_rel
  ret void
}

define ptx_kernel void @k(ptr %out) {
  %stack = alloca i32
  store i32 0, ptr %stack
  %out1 = getelementptr i32, ptr %out, i32 1
  %out2 = getelementptr i32, ptr %out, i32 2
  call void @add_three(ptr %stack)
  call void @add_three(ptr addrspacecast (ptr addrspace(3) @shared to ptr))
  call void @add_three(ptr %out2)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %own = load i32, ptr %stack
  store i32 %own, ptr %out
  %blocks = load i32, ptr addrspace(3) @shared
  store i32 %blocks, ptr %out1
  ret void
}
