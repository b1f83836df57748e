; RUN: %{check-ptx}

@tiles = internal addrspace(3) global [192 x i32] undef, align 16

; Copies %count words to @tiles, with one warp.
define internal void @stage(ptr %in, i32 %count) alwaysinline convergent {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ %lane, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %in, i32 %i
  %to = getelementptr i32, ptr addrspace(3) @tiles, i32 %i
  %word = load i32, ptr %from
  store i32 %word, ptr addrspace(3) %to
  %next = add i32 %i, 32
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; Stores a thread's part of a 16x8 result: two pairs, eight rows apart.
define internal void @store_16x8(ptr %out, { i32, i32, i32, i32 } %d) alwaysinline {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d0 = extractvalue { i32, i32, i32, i32 } %d, 0
  %d1 = extractvalue { i32, i32, i32, i32 } %d, 1
  %d2 = extractvalue { i32, i32, i32, i32 } %d, 2
  %d3 = extractvalue { i32, i32, i32, i32 } %d, 3
  %p0 = getelementptr [2 x i32], ptr %out, i32 %lane
  %p1 = getelementptr i32, ptr %p0, i32 1
  %p2 = getelementptr i32, ptr %p0, i32 64
  %p3 = getelementptr i32, ptr %p0, i32 65
  store i32 %d0, ptr %p0
  store i32 %d1, ptr %p1
  store i32 %d2, ptr %p2
  store i32 %d3, ptr %p3
  ret void
}

; CHECK-LABEL: .entry mma_f16(
; CHECK: ldmatrix.sync.aligned.m8n8.x4.shared.b16
; CHECK: ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16
; CHECK: mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
define ptx_kernel void @mma_f16(ptr %out, ptr %in) {
  call void @stage(ptr %in, i32 192)
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = and i32 %lane, 15
  %side = lshr i32 %lane, 4
  %a.row = getelementptr [2 x [8 x half]], ptr addrspace(3) @tiles, i32 %row, i32 %side
  %b.row = getelementptr [32 x [8 x half]], ptr addrspace(3) @tiles, i32 1, i32 %row
  %b.generic = addrspacecast ptr addrspace(3) %b.row to ptr
  %a = call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16(ptr addrspace(3) %a.row)
  %b = call { i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.trans.b16(ptr %b.generic)
  %a0 = extractvalue { i32, i32, i32, i32 } %a, 0
  %a1 = extractvalue { i32, i32, i32, i32 } %a, 1
  %a2 = extractvalue { i32, i32, i32, i32 } %a, 2
  %a3 = extractvalue { i32, i32, i32, i32 } %a, 3
  %b0 = extractvalue { i32, i32 } %b, 0
  %b1 = extractvalue { i32, i32 } %b, 1
  %ha0 = bitcast i32 %a0 to <2 x half>
  %ha1 = bitcast i32 %a1 to <2 x half>
  %ha2 = bitcast i32 %a2 to <2 x half>
  %ha3 = bitcast i32 %a3 to <2 x half>
  %hb0 = bitcast i32 %b0 to <2 x half>
  %hb1 = bitcast i32 %b1 to <2 x half>
  %d = call { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.f32.f32(
      <2 x half> %ha0, <2 x half> %ha1, <2 x half> %ha2, <2 x half> %ha3,
      <2 x half> %hb0, <2 x half> %hb1, float 0.5, float 0.5, float 0.5, float 0.5)
  %slot = alloca { float, float, float, float }
  store { float, float, float, float } %d, ptr %slot
  %bits = load { i32, i32, i32, i32 }, ptr %slot
  call void @store_16x8(ptr %out, { i32, i32, i32, i32 } %bits)
  ret void
}

; A is 16x32 by rows, and B is 32x8 by columns.
; CHECK-LABEL: .entry mma_s8(
; CHECK: mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32
define ptx_kernel void @mma_s8(ptr %out, ptr %in) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = lshr i32 %lane, 2
  %member = and i32 %lane, 3
  %pa0 = getelementptr [8 x i32], ptr %in, i32 %group, i32 %member
  %pa1 = getelementptr i32, ptr %pa0, i32 64
  %pa2 = getelementptr i32, ptr %pa0, i32 4
  %pa3 = getelementptr i32, ptr %pa0, i32 68
  %pb0 = getelementptr i32, ptr %pa0, i32 128
  %pb1 = getelementptr i32, ptr %pa0, i32 132
  %a0 = load i32, ptr %pa0
  %a1 = load i32, ptr %pa1
  %a2 = load i32, ptr %pa2
  %a3 = load i32, ptr %pa3
  %b0 = load i32, ptr %pb0
  %b1 = load i32, ptr %pb1
  %d = call { i32, i32, i32, i32 } @llvm.nvvm.mma.m16n8k32.row.col.s8(
      i32 %a0, i32 %a1, i32 %a2, i32 %a3, i32 %b0, i32 %b1, i32 7, i32 7, i32 7, i32 7)
  call void @store_16x8(ptr %out, { i32, i32, i32, i32 } %d)
  ret void
}

; A is 8x4 by rows, B is 4x8 by columns, and %out holds C.
; CHECK-LABEL: .entry wmma_f64(
; CHECK: wmma.load.a.sync.aligned.row.m8n8k4.global.f64
; CHECK: wmma.load.b.sync.aligned.col.m8n8k4.global.f64
; CHECK: wmma.mma.sync.aligned.row.col.m8n8k4.f64.f64.f64.f64
; CHECK: wmma.store.d.sync.aligned.row.m8n8k4.global.f64
define ptx_kernel void @wmma_f64(ptr %out, ptr %in) {
  %global = addrspacecast ptr %in to ptr addrspace(1)
  %second = getelementptr double, ptr %in, i32 32
  %a = call double @llvm.nvvm.wmma.m8n8k4.load.a.row.stride.f64(ptr addrspace(1) %global, i32 4)
  %b = call double @llvm.nvvm.wmma.m8n8k4.load.b.col.stride.f64(ptr %second, i32 4)
  %c = call { double, double } @llvm.nvvm.wmma.m8n8k4.load.c.row.stride.f64(ptr %out, i32 8)
  %c0 = extractvalue { double, double } %c, 0
  %c1 = extractvalue { double, double } %c, 1
  %d = call { double, double } @llvm.nvvm.wmma.m8n8k4.mma.row.col.f64(double %a, double %b, double %c0, double %c1)
  %d0 = extractvalue { double, double } %d, 0
  %d1 = extractvalue { double, double } %d, 1
  call void @llvm.nvvm.wmma.m8n8k4.store.d.row.stride.f64(ptr %out, double %d0, double %d1, i32 8)
  ret void
}

; CHECK-LABEL: .entry transpose(
; CHECK: stmatrix.sync.aligned.m8n8.x1.trans.shared.b16
define ptx_kernel void @transpose(ptr %out, ptr %in) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %in, i32 %lane
  %pair = load i32, ptr %from
  %row = getelementptr [8 x i16], ptr addrspace(3) @tiles, i32 %lane
  call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.trans.b16(ptr addrspace(3) %row, i32 %pair)
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %mine = getelementptr i32, ptr addrspace(3) @tiles, i32 %lane
  %word = load i32, ptr addrspace(3) %mine
  %to = getelementptr i32, ptr %out, i32 %lane
  store i32 %word, ptr %to
  ret void
}
