; RUN: %{check-ptx}

; Writes column %lane of a row of 32 words.
define internal void @put(ptr %out, i32 %row, i32 %word) alwaysinline {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [32 x i32], ptr %out, i32 %row, i32 %lane
  store i32 %word, ptr %to
  ret void
}

define internal i32 @get(ptr %in, i32 %row) alwaysinline {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr [32 x i32], ptr %in, i32 %row, i32 %lane
  %word = load i32, ptr %from
  ret i32 %word
}

; CHECK-LABEL: .entry narrowing(
; CHECK-DAG: cvt.rn.bf16x2.f32
; CHECK-DAG: cvt.rn.relu.f16x2.f32
; CHECK-DAG: cvt.rz.bf16.f32
; CHECK-DAG: cvt.rna.tf32.f32
; CHECK-DAG: cvt.rn.satfinite.e4m3x2.f32
; CHECK-DAG: cvt.rn.f16x2.e4m3x2
; CHECK-DAG: fma.rn.relu.bf16x2
define ptx_kernel void @narrowing(ptr %out, ptr %in) {
  %x.bits = call i32 @get(ptr %in, i32 0)
  %y.bits = call i32 @get(ptr %in, i32 1)
  %x = bitcast i32 %x.bits to float
  %y = bitcast i32 %y.bits to float

  %bfloats = call <2 x bfloat> @llvm.nvvm.ff2bf16x2.rn(float %x, float %y)
  %row0 = bitcast <2 x bfloat> %bfloats to i32
  call void @put(ptr %out, i32 0, i32 %row0)

  %halves = call <2 x half> @llvm.nvvm.ff2f16x2.rn.relu(float %x, float %y)
  %row1 = bitcast <2 x half> %halves to i32
  call void @put(ptr %out, i32 1, i32 %row1)

  %cut = call bfloat @llvm.nvvm.f2bf16.rz(float %x)
  %cut.bits = bitcast bfloat %cut to i16
  %row2 = zext i16 %cut.bits to i32
  call void @put(ptr %out, i32 2, i32 %row2)

  %row3 = call i32 @llvm.nvvm.f2tf32.rna(float %x)
  call void @put(ptr %out, i32 3, i32 %row3)

  %bytes = call i16 @llvm.nvvm.ff.to.e4m3x2.rn(float %x, float %y)
  %widened = call <2 x half> @llvm.nvvm.e4m3x2.to.f16x2.rn(i16 %bytes)
  %row4 = bitcast <2 x half> %widened to i32
  call void @put(ptr %out, i32 4, i32 %row4)

  %fused = call <2 x bfloat> @llvm.nvvm.fma.rn.relu.bf16x2(
      <2 x bfloat> %bfloats, <2 x bfloat> <bfloat 3.0, bfloat -5.0>, <2 x bfloat> <bfloat 1.0, bfloat 2.0>)
  %row5 = bitcast <2 x bfloat> %fused to i32
  call void @put(ptr %out, i32 5, i32 %row5)
  ret void
}

; CHECK-LABEL: .entry integers(
; CHECK-DAG: dp4a.s32.u32
; CHECK-DAG: dp2a.hi.u32.u32
; CHECK-DAG: bfind.shiftamt.u32
; CHECK-DAG: bmsk.clamp.b32
; CHECK-DAG: szext.wrap.s32
define ptx_kernel void @integers(ptr %out, ptr %in) {
  %x = call i32 @get(ptr %in, i32 0)
  %y = call i32 @get(ptr %in, i32 1)
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row0 = call i32 @llvm.nvvm.idp4a.s.u(i32 %x, i32 %y, i32 %lane)
  %row1 = call i32 @llvm.nvvm.idp2a.u.u(i32 %x, i32 %y, i1 true, i32 %lane)
  %small = lshr i32 %x, %lane
  %nonzero = or i32 %small, 1
  %row2 = call i32 @llvm.nvvm.flo.u(i32 %nonzero, i1 true)
  %row3 = call i32 @llvm.nvvm.bmsk.clamp(i32 %lane, i32 5)
  %row4 = call i32 @llvm.nvvm.sext.wrap(i32 %x, i32 9)
  call void @put(ptr %out, i32 0, i32 %row0)
  call void @put(ptr %out, i32 1, i32 %row1)
  call void @put(ptr %out, i32 2, i32 %row2)
  call void @put(ptr %out, i32 3, i32 %row3)
  call void @put(ptr %out, i32 4, i32 %row4)
  ret void
}
