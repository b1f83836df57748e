; Each of two blocks stores and adds to the other's shared memory, through address space 7.
; REQUIRES: gpu
; RUN: %run_each_way %s --grid=2 -- i32:2:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; CHECK: arg0 = 111 110

@box = internal addrspace(3) global i32 undef

define ptx_kernel void @k(ptr %out) "nvvm.cluster_dim"="2,1,1" {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %other = xor i32 %rank, 1
  %remote = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @box, i32 %other)
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %message = add i32 %rank, 10
  store i32 %message, ptr addrspace(7) %remote
  atomicrmw add ptr addrspace(7) %remote, i32 100 syncscope("cluster") acq_rel
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %received = load i32, ptr addrspace(7) addrspacecast (ptr addrspace(3) @box to ptr addrspace(7))
  %slot = getelementptr i32, ptr %out, i32 %rank
  store i32 %received, ptr %slot
  ret void
}
