; RUN: %{check-ptx}

@words = internal addrspace(3) global [64 x i32] undef, align 4
@barrier = internal addrspace(3) global i64 undef, align 8

; Two warps swap their words.
; CHECK-LABEL: .entry swap_by_mbarrier(
; CHECK: mbarrier.init.shared.b64
; CHECK: st.shared
; CHECK: mbarrier.arrive.b64
; CHECK: mbarrier.test_wait.shared.b64
; CHECK: ld.shared
define ptx_kernel void @swap_by_mbarrier(ptr %out, ptr %in) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %init, label %arrive
init:
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @barrier, i32 64)
  br label %arrive
arrive:
  call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %from = getelementptr i32, ptr %in, i32 %thread
  %word = load i32, ptr %from
  %mine = getelementptr i32, ptr addrspace(3) @words, i32 %thread
  store i32 %word, ptr addrspace(3) %mine
  %state = call i64 @llvm.nvvm.mbarrier.arrive(ptr addrspacecast (ptr addrspace(3) @barrier to ptr))
  br label %wait
wait:
  %done = call i1 @llvm.nvvm.mbarrier.test.wait.shared(ptr addrspace(3) @barrier, i64 %state)
  br i1 %done, label %read, label %wait
read:
  %other = xor i32 %thread, 32
  %theirs = getelementptr i32, ptr addrspace(3) @words, i32 %other
  %swapped = load i32, ptr addrspace(3) %theirs
  %to = getelementptr i32, ptr %out, i32 %thread
  store i32 %swapped, ptr %to
  ret void
}

; The second warp is late to produce, and exits.
; CHECK-LABEL: .entry produce_and_consume(
; CHECK-DAG: nanosleep.u32
; CHECK-DAG: bar.arrive
; CHECK-DAG: exit;
; CHECK-DAG: bar.sync
define ptx_kernel void @produce_and_consume(ptr %out, ptr %in) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %slot = getelementptr i32, ptr addrspace(3) @words, i32 %lane
  %consumes = icmp ult i32 %thread, 32
  br i1 %consumes, label %consume, label %produce
produce:
  call void @llvm.nvvm.nanosleep(i32 20000)
  %from = getelementptr i32, ptr %in, i32 %lane
  %word = load i32, ptr %from
  store i32 %word, ptr addrspace(3) %slot
  call void @llvm.nvvm.barrier.cta.arrive.aligned.count(i32 3, i32 64)
  call void @llvm.nvvm.exit()
  unreachable
consume:
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 3, i32 64)
  %got = load i32, ptr addrspace(3) %slot
  %to = getelementptr i32, ptr %out, i32 %thread
  store i32 %got, ptr %to
  ret void
}

; CHECK-LABEL: .entry count_odd(
; CHECK: bar.red.popc.u32
; CHECK: bar.red.and.pred
; CHECK: barrier.red.or.pred
; CHECK: cvta.shared
; CHECK: atom.cta.add.s32
define ptx_kernel void @count_odd(ptr %out, ptr %in) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %in, i32 %thread
  %word = call i32 @llvm.nvvm.ldu.global.i(ptr %in, i32 4)
  %mine = load i32, ptr %from
  %odd = trunc i32 %mine to i1
  store i32 %word, ptr addrspace(3) @words
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %odd)
  %all = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.all(i32 1, i1 %odd)
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.count(i32 2, i32 64, i1 %odd)
  call i32 @llvm.nvvm.atomic.add.gen.i.cta(ptr addrspace(3) @words, i32 %mine)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %sum = load i32, ptr addrspace(3) @words
  %all.word = zext i1 %all to i32
  %any.word = zext i1 %any to i32
  %v0 = insertelement <4 x i32> poison, i32 %count, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %all.word, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %any.word, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %sum, i32 3
  store <4 x i32> %v3, ptr %out
  ret void
}
