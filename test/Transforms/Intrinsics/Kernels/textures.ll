; RUN: %{check-ptx}

; A texel, less its mirror as read from a surface, plus the width.
; CHECK-LABEL: .entry images(
; CHECK-DAG: tex.1d.v4.u32.f32
; CHECK-DAG: suld.b.1d.b32.trap
; CHECK-DAG: txq.width.b32
; CHECK: sust.b.1d.b32.trap
define ptx_kernel void @images(i64 %out, i64 %texture, i64 %surface) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = uitofp i32 %lane to float
  %texel = call { i32, i32, i32, i32 } @llvm.nvvm.tex.unified.1d.v4u32.f32(i64 %texture, float %x)
  %red = extractvalue { i32, i32, i32, i32 } %texel, 0
  %offset = shl i32 %lane, 2
  %mirror = sub i32 124, %offset
  %mirrored = call i32 @llvm.nvvm.suld.1d.i32.trap(i64 %surface, i32 %mirror)
  %width = call i32 @llvm.nvvm.txq.width(i64 %texture)
  %difference = sub i32 %red, %mirrored
  %result = add i32 %difference, %width
  call void @llvm.nvvm.sust.b.1d.i32.trap(i64 %out, i32 %offset, i32 %result)
  ret void
}
