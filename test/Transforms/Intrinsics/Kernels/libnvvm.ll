; IR as it is written for libNVVM: typed pointers, annotations, and the
; intrinsics of the NVVM IR specification.
; RUN: %{check-ptx}
; RUN: nvvmify compile %s --arch=sm_90 -O0 -o %t.cubin

target triple = "nvptx64-nvidia-cuda"

@"counters" = internal addrspace(3) global [2 x i32] undef, align 4

declare i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
declare {i32, i1} @"llvm.nvvm.shfl.sync.i32"(i32, i32, i32, i32, i32)
declare {i32, i1} @"llvm.nvvm.vote.sync"(i32, i32, i1)
declare {i32, i1} @"llvm.nvvm.match.all.sync.i64"(i32, i64)
declare i32 @"llvm.nvvm.match.any.sync.i32"(i32, i32)
declare i32 @"llvm.nvvm.ldg.global.i.i32.p0i32"(i32*, i32)
declare float @"llvm.nvvm.atomic.load.add.f32.p0f32"(float*, float)
declare i32 @"llvm.nvvm.atomic.load.inc.32.p0i32"(i32*, i32)
declare i32* @"llvm.nvvm.ptr.shared.to.gen.p0i32.p3i32"(i32 addrspace(3)*)
declare void @"llvm.nvvm.barrier0"()
declare i32 @"llvm.nvvm.barrier0.popc"(i32)
declare void @"llvm.nvvm.membar"(i32)
declare void @"llvm.nvvm.cluster.barrier"(i32)

define internal void @"put"(i32* %out, i32 %row, i32 %word) {
  %lane = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %rows = bitcast i32* %out to [32 x i32]*
  %to = getelementptr [32 x i32], [32 x i32]* %rows, i32 %row, i32 %lane
  store i32 %word, i32* %to
  ret void
}

; The mode is a constant only once this is inlined.
define internal void @"shuffle"(i32* %out, i32 %mode, i32 %word) {
  %pair = call {i32, i1} @"llvm.nvvm.shfl.sync.i32"(i32 -1, i32 %mode, i32 %word, i32 3, i32 31)
  %moved = extractvalue {i32, i1} %pair, 0
  call void @"put"(i32* %out, i32 %mode, i32 %moved)
  ret void
}

; CHECK-LABEL: .entry modes(
; CHECK: .maxntid 32
; CHECK: ld.global.nc
; CHECK-NOT: trap
; CHECK: shfl.sync.idx.b32
; CHECK: shfl.sync.down.b32
; CHECK: shfl.sync.bfly.b32
; CHECK: shfl.sync.up.b32
; CHECK-DAG: vote.sync.ballot.b32
; CHECK-DAG: vote.sync.any.pred
; CHECK-DAG: match.any.sync.b32
; CHECK-DAG: match.all.sync.b64
define void @"modes"(i32* %out, i32* %in) {
  %lane = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %from = getelementptr i32, i32* %in, i32 %lane
  %word = call i32 @"llvm.nvvm.ldg.global.i.i32.p0i32"(i32* %from, i32 4)
  call void @"shuffle"(i32* %out, i32 0, i32 %word)
  call void @"shuffle"(i32* %out, i32 2, i32 %word)
  call void @"shuffle"(i32* %out, i32 3, i32 %word)
  %up = call {i32, i1} @"llvm.nvvm.shfl.sync.i32"(i32 -1, i32 1, i32 %word, i32 3, i32 0)
  %row1 = extractvalue {i32, i1} %up, 0
  call void @"put"(i32* %out, i32 1, i32 %row1)

  %odd = trunc i32 %word to i1
  %ballot = call {i32, i1} @"llvm.nvvm.vote.sync"(i32 -1, i32 3, i1 %odd)
  %row4 = extractvalue {i32, i1} %ballot, 0
  call void @"put"(i32* %out, i32 4, i32 %row4)
  %vote = call {i32, i1} @"llvm.nvvm.vote.sync"(i32 -1, i32 1, i1 %odd)
  %any = extractvalue {i32, i1} %vote, 1
  %row5 = zext i1 %any to i32
  call void @"put"(i32* %out, i32 5, i32 %row5)

  %kind = and i32 %word, 3
  %row6 = call i32 @"llvm.nvvm.match.any.sync.i32"(i32 -1, i32 %kind)
  call void @"put"(i32* %out, i32 6, i32 %row6)
  %same = call {i32, i1} @"llvm.nvvm.match.all.sync.i64"(i32 -1, i64 9)
  %row7 = extractvalue {i32, i1} %same, 0
  call void @"put"(i32* %out, i32 7, i32 %row7)
  ret void
}

; CHECK-LABEL: .entry tallies(
; CHECK: atom{{.*}}.add.f32
; CHECK: atom{{.*}}.inc.u32
; CHECK: membar.cta;
; CHECK: barrier.cluster.arrive;
; CHECK: barrier.cluster.wait;
; CHECK: bar.red.popc.u32
define void @"tallies"(i32* %out, i32* %in) {
  %lane = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %shared = getelementptr [2 x i32], [2 x i32] addrspace(3)* @"counters", i32 0, i32 0
  %sum = call i32* @"llvm.nvvm.ptr.shared.to.gen.p0i32.p3i32"(i32 addrspace(3)* %shared)
  %count = getelementptr i32, i32* %sum, i32 1
  store i32 0, i32* %sum
  store i32 0, i32* %count
  call void @"llvm.nvvm.barrier0"()
  %from = getelementptr i32, i32* %in, i32 %lane
  %word = load i32, i32* %from
  %number = uitofp i32 %word to float
  %floats = bitcast i32* %sum to float*
  call float @"llvm.nvvm.atomic.load.add.f32.p0f32"(float* %floats, float %number)
  call i32 @"llvm.nvvm.atomic.load.inc.32.p0i32"(i32* %count, i32 9)
  call void @"llvm.nvvm.membar"(i32 1)
  call void @"llvm.nvvm.cluster.barrier"(i32 0)
  call void @"llvm.nvvm.cluster.barrier"(i32 1)
  %odd = and i32 %word, 1
  %odds = call i32 @"llvm.nvvm.barrier0.popc"(i32 %odd)
  %total = load float, float* %floats
  %row0 = fptoui float %total to i32
  %row1 = load i32, i32* %count
  call void @"put"(i32* %out, i32 0, i32 %row0)
  call void @"put"(i32* %out, i32 1, i32 %row1)
  call void @"put"(i32* %out, i32 2, i32 %odds)
  ret void
}

declare {i32, i32, i32, i32, i32, i32, i32, i32} @"llvm.nvvm.hmma.m16n16k16.ld.a.p0i32"(i32*, i32, i32)
declare {i32, i32, i32, i32, i32, i32, i32, i32} @"llvm.nvvm.hmma.m16n16k16.ld.b.p0i32"(i32*, i32, i32)
declare {float, float, float, float, float, float, float, float} @"llvm.nvvm.hmma.m16n16k16.mma.f32.f32"(
    i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32,
    float, float, float, float, float, float, float, float)
declare void @"llvm.nvvm.hmma.m16n16k16.st.c.f32.p0f32"(
    float*, i32, i32, float, float, float, float, float, float, float, float)

; All three matrices are 16x16, by rows.
; CHECK-LABEL: .entry hmma(
; CHECK: wmma.load.a.sync.aligned.row.m16n16k16
; CHECK: wmma.mma.sync.aligned.row.row.m16n16k16.f32.f32
; CHECK: wmma.store.d.sync.aligned.row.m16n16k16
define void @"hmma"(float* %out, i32* %in) {
  %second = getelementptr i32, i32* %in, i32 128
  %a = call {i32, i32, i32, i32, i32, i32, i32, i32} @"llvm.nvvm.hmma.m16n16k16.ld.a.p0i32"(i32* %in, i32 16, i32 0)
  %b = call {i32, i32, i32, i32, i32, i32, i32, i32} @"llvm.nvvm.hmma.m16n16k16.ld.b.p0i32"(i32* %second, i32 16, i32 0)
  %a0 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 0
  %a1 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 1
  %a2 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 2
  %a3 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 3
  %a4 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 4
  %a5 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 5
  %a6 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 6
  %a7 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %a, 7
  %b0 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 0
  %b1 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 1
  %b2 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 2
  %b3 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 3
  %b4 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 4
  %b5 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 5
  %b6 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 6
  %b7 = extractvalue {i32, i32, i32, i32, i32, i32, i32, i32} %b, 7
  %d = call {float, float, float, float, float, float, float, float} @"llvm.nvvm.hmma.m16n16k16.mma.f32.f32"(
      i32 0, i32 0, i32 %a0, i32 %a1, i32 %a2, i32 %a3, i32 %a4, i32 %a5, i32 %a6, i32 %a7,
      i32 %b0, i32 %b1, i32 %b2, i32 %b3, i32 %b4, i32 %b5, i32 %b6, i32 %b7,
      float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0)
  %d0 = extractvalue {float, float, float, float, float, float, float, float} %d, 0
  %d1 = extractvalue {float, float, float, float, float, float, float, float} %d, 1
  %d2 = extractvalue {float, float, float, float, float, float, float, float} %d, 2
  %d3 = extractvalue {float, float, float, float, float, float, float, float} %d, 3
  %d4 = extractvalue {float, float, float, float, float, float, float, float} %d, 4
  %d5 = extractvalue {float, float, float, float, float, float, float, float} %d, 5
  %d6 = extractvalue {float, float, float, float, float, float, float, float} %d, 6
  %d7 = extractvalue {float, float, float, float, float, float, float, float} %d, 7
  call void @"llvm.nvvm.hmma.m16n16k16.st.c.f32.p0f32"(float* %out, i32 16, i32 0,
      float %d0, float %d1, float %d2, float %d3, float %d4, float %d5, float %d6, float %d7)
  ret void
}

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1, !2, !3}
!0 = !{i32 2, i32 0, i32 3, i32 1}
!1 = !{void (i32*, i32*)* @"modes", !"kernel", i32 1, !"maxntidx", i32 32}
!2 = !{void (i32*, i32*)* @"tallies", !"kernel", i32 1}
!3 = !{void (float*, i32*)* @"hmma", !"kernel", i32 1}
