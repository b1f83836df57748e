; RUN: %{check-ptx}

@own = internal addrspace(3) global i32 undef, align 4
@gift = internal addrspace(3) global i32 undef, align 4
@total = internal addrspace(3) global i32 undef, align 4

define internal void @meet() alwaysinline convergent {
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  ret void
}

; Blocks of one thread, in clusters of four. Each reads and writes the shared
; memory of the next, and adds to that of the first.
; CHECK-LABEL: .entry ring(
; CHECK: .reqnctapercluster 4, 1, 1
; CHECK-DAG: %cluster_ctarank
; CHECK-DAG: barrier.cluster.arrive;
; CHECK-DAG: mapa.shared::cluster.u64
; CHECK-DAG: mapa.u64
; CHECK-DAG: getctarank.u64
; CHECK-DAG: isspacep.shared::cluster
define ptx_kernel void @ring(ptr %out, ptr %in) "nvvm.cluster_dim"="4,1,1" {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.cluster.nctarank()
  %cluster = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  %after = add i32 %rank, 1
  %next = urem i32 %after, %size
  %from = getelementptr i32, ptr %in, i32 %block
  %word = load i32, ptr %from
  store i32 %word, ptr addrspace(3) @own
  store i32 0, ptr addrspace(3) @total
  call void @meet()

  %their.own = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @own, i32 %next)
  %read = load i32, ptr addrspace(7) %their.own
  %their.gift = call ptr @llvm.nvvm.mapa(ptr addrspacecast (ptr addrspace(3) @gift to ptr), i32 %next)
  %narrowed = addrspacecast ptr %their.gift to ptr addrspace(7)
  store i32 %word, ptr addrspace(7) %narrowed
  %first.total = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @total, i32 0)
  atomicrmw add ptr addrspace(7) %first.total, i32 %word syncscope("cluster") monotonic
  %generic = addrspacecast ptr addrspace(7) %their.own to ptr
  %owner = call i32 @llvm.nvvm.getctarank(ptr %generic)
  %in.cluster = call i1 @llvm.nvvm.isspacep.shared.cluster(ptr %generic)
  %flag = zext i1 %in.cluster to i32
  call void @meet()

  %given = load i32, ptr addrspace(3) @gift
  %sum = load i32, ptr addrspace(3) @total
  %r0 = insertvalue [6 x i32] poison, i32 %read, 0
  %r1 = insertvalue [6 x i32] %r0, i32 %given, 1
  %r2 = insertvalue [6 x i32] %r1, i32 %sum, 2
  %r3 = insertvalue [6 x i32] %r2, i32 %owner, 3
  %r4 = insertvalue [6 x i32] %r3, i32 %flag, 4
  %r5 = insertvalue [6 x i32] %r4, i32 %cluster, 5
  %to = getelementptr [6 x i32], ptr %out, i32 %block
  store [6 x i32] %r5, ptr %to
  ret void
}

@outbox = internal addrspace(3) global <4 x i32> undef, align 16
@inbox = internal addrspace(3) global <4 x i32> undef, align 16
@delivered = internal addrspace(3) global i64 undef, align 8

; Two blocks swap 16 bytes by bulk copies, each signalling the other's barrier.
; CHECK-LABEL: .entry post(
; CHECK: fence.mbarrier_init.release.cluster;
; CHECK: cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes
define ptx_kernel void @post(ptr %out, ptr %in) "nvvm.cluster_dim"="2,1,1" {
entry:
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %other = xor i32 %rank, 1
  %from = getelementptr <4 x i32>, ptr %in, i32 %rank
  %letter = load <4 x i32>, ptr %from
  store <4 x i32> %letter, ptr addrspace(3) @outbox
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @delivered, i32 1)
  call void @llvm.nvvm.fence.mbarrier_init.release.cluster()
  call void @llvm.nvvm.fence.proxy.async()
  call void @meet()
  %their.inbox = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @inbox, i32 %other)
  %their.barrier = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @delivered, i32 %other)
  call void @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cluster.space.cluster(ptr addrspace(7) %their.barrier, i32 16)
  %address = ptrtoint ptr addrspace(7) %their.barrier to i32
  %signal = inttoptr i32 %address to ptr addrspace(3)
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.cluster(ptr addrspace(7) %their.inbox, ptr addrspace(3) %signal, ptr addrspace(3) @outbox, i32 16)
  br label %wait
wait:
  %done = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cluster.space.cta(ptr addrspace(3) @delivered, i32 0)
  br i1 %done, label %read, label %wait
read:
  %received = load <4 x i32>, ptr addrspace(3) @inbox
  %to = getelementptr <4 x i32>, ptr %out, i32 %rank
  store <4 x i32> %received, ptr %to
  call void @meet()
  ret void
}
