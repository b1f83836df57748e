; RUN: %{check-ptx}

@buffer = internal addrspace(3) global [128 x i32] undef, align 128
@arrived = internal addrspace(3) global i64 undef, align 8

; Each thread fetches 12 bytes and 4 zeros, and stores what its mirror fetched.
; The first store to the buffer must stay ahead of the copy, and the load behind.
; CHECK-LABEL: .entry copy_async(
; CHECK: st.shared
; CHECK: cp.async.cg.shared.global
; CHECK: cp.async.commit_group;
; CHECK: cp.async.wait_group 0;
; CHECK: ld.shared
define ptx_kernel void @copy_async(ptr %out, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  %mine = getelementptr <4 x i32>, ptr addrspace(3) @buffer, i32 %lane
  store <4 x i32> splat (i32 -1), ptr addrspace(3) %mine
  call void @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) %mine, ptr addrspace(1) %from, i32 12)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.group(i32 0)
  %words = load <4 x i32>, ptr addrspace(3) %mine
  %mirror = sub i32 31, %lane
  %to = getelementptr <4 x i32>, ptr %out, i32 %mirror
  store <4 x i32> %words, ptr %to
  ret void
}

define internal void @expect(i32 %bytes) alwaysinline convergent {
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @arrived, i32 1)
  call void @llvm.nvvm.fence.proxy.async()
  call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @arrived, i32 %bytes)
  ret void
}

; Waits for the bytes, adds 1000 to the first word, and sends them to %out.
define internal void @pass_on(ptr addrspace(1) %out, i32 %bytes) alwaysinline convergent {
entry:
  br label %wait
wait:
  %done = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) @arrived, i32 0)
  br i1 %done, label %send, label %wait
send:
  %first = load i32, ptr addrspace(3) @buffer
  %changed = add i32 %first, 1000
  store i32 %changed, ptr addrspace(3) @buffer
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %out, ptr addrspace(3) @buffer, i32 %bytes, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0)
  ret void
}

; CHECK-LABEL: .entry copy_bulk(
; CHECK: mbarrier.arrive.expect_tx
; CHECK: cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes
; CHECK: mbarrier.try_wait.parity
; CHECK: cp.async.bulk.global.shared::cta.bulk_group
define ptx_kernel void @copy_bulk(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @expect(i32 512)
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(
      ptr addrspace(7) addrspacecast (ptr addrspace(3) @buffer to ptr addrspace(7)),
      ptr addrspace(3) @arrived, ptr addrspace(1) %in, i32 512, i16 0, i64 0, i1 false, i1 false)
  call void @pass_on(ptr addrspace(1) %out, i32 512)
  ret void
}

; Fetches the box of 4x4 words at column 8 of row 2.
; CHECK-LABEL: .entry copy_tensor(
; CHECK-NOT: .local
; CHECK: cvta.param
; CHECK: cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes
define ptx_kernel void @copy_tensor(ptr addrspace(1) %out, ptr byval([16 x i64]) align 64 "nvvm.grid_constant" %map) {
  call void @llvm.nvvm.prefetch.tensormap(ptr %map)
  call void @expect(i32 64)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(
      ptr addrspace(7) addrspacecast (ptr addrspace(3) @buffer to ptr addrspace(7)),
      ptr addrspace(3) @arrived, ptr %map, i32 8, i32 2, i16 0, i64 0, i1 false, i1 false, i32 0)
  call void @pass_on(ptr addrspace(1) %out, i32 64)
  ret void
}
