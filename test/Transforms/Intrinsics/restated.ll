; Intrinsics that become something else first.
; RUN: for flags in sm_90 sm_100 'sm_90 -O0' 'sm_100 -O0' 'sm_90 --lto'; do \
; RUN:   nvvmify compile %s --arch=$flags --emit=ptx -o - | FileCheck %s && \
; RUN:   nvvmify compile %s --arch=$flags -o %t.cubin || exit; done

; CHECK-DAG: .texref picture;
; CHECK-DAG: .surfref canvas;
@picture = addrspace(1) global i64 0, align 8
@canvas = addrspace(1) global i64 0, align 8

; CHECK-LABEL: .entry references(
; CHECK-DAG:   mov.{{[ub]}}64 {{.*}}, picture;
; CHECK-DAG:   mov.{{[ub]}}64 {{.*}}, canvas;
; CHECK-DAG:   tex.1d.v4.s32.s32
; CHECK-DAG:   sust.b.1d.b32.trap
define ptx_kernel void @references(i32 %x) {
  %texture = call i64 @llvm.nvvm.texsurf.handle(metadata ptr addrspace(1) @picture, ptr addrspace(1) @picture)
  %surface = call i64 @llvm.nvvm.texsurf.handle.internal(ptr addrspace(1) @canvas)
  %texel = call { i32, i32, i32, i32 } @llvm.nvvm.tex.unified.1d.v4s32.s32(i64 %texture, i32 %x)
  %red = extractvalue { i32, i32, i32, i32 } %texel, 0
  call void @llvm.nvvm.sust.b.1d.i32.trap(i64 %surface, i32 %x, i32 %red)
  ret void
}

; The back end has no ldu this wide, and crashes on an alignment that varies.
; CHECK-LABEL: .entry uniform(
; CHECK:       ld.global
define ptx_kernel void @uniform(ptr %out, ptr %in, i32 %alignment) {
  %words = call <8 x i32> @llvm.nvvm.ldu.global.i(ptr %in, i32 %alignment)
  store <8 x i32> %words, ptr %out
  ret void
}

; CHECK-LABEL: .entry any_mode(
; CHECK-DAG:   membar.cta;
; CHECK-DAG:   membar.gl;
; CHECK-DAG:   membar.sys;
; CHECK-DAG:   fence.sc.cluster;
; CHECK-DAG:   trap;
declare void @llvm.nvvm.membar(i32)
define ptx_kernel void @any_mode(i32 %scope) {
  call void @llvm.nvvm.membar(i32 %scope)
  ret void
}

; CHECK-LABEL: .entry events(
; CHECK:       pmevent.mask 32769;
define ptx_kernel void @events() {
  call void @llvm.nvvm.pm.event.mask(i16 32769)
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr addrspace(1) @picture, !"texture", i32 1}
!1 = !{ptr addrspace(1) @canvas, !"surface", i32 1}
