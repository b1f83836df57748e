; LLVM 22 upgrades these names and signatures whenever it reads them, so only the writer can have
; the old ones. libNVVM takes a name that it doesn't know for an external function.
; RUN: %{written} | FileCheck %s
; RUN: %{assemble}
; RUN: FileCheck %s --check-prefix=PTX --implicit-check-not=.extern --input-file=%t.ptx

declare float @__nv_frexpf(float, ptr)
declare void @__nv_sincos(double, ptr, ptr)

define void @f(ptr %p, ptr addrspace(3) %shared, float %x) {
; CHECK: call void @llvm.lifetime.start.p0i8(i64 -1, i8*
; CHECK: call void @llvm.memcpy.p0i8.p3i8.i64(i8* align 8 {{%.*}}, i8 addrspace(3)* align 4 %1, i64 64, i1 false)
; CHECK: call i8* @llvm.stacksave()
; CHECK: call void @llvm.stackrestore(i8*
  %slot = alloca [64 x i8]
  call void @llvm.lifetime.start(ptr %slot)
  call void @llvm.memcpy(ptr align 8 %slot, ptr addrspace(3) align 4 %shared, i64 64, i1 false)
  %saved = call ptr @llvm.stacksave()
  call void @llvm.stackrestore(ptr %saved)
; CHECK: call void @llvm.nvvm.barrier0()
; CHECK: call float @llvm.nvvm.fabs.f(
; CHECK: call float @llvm.nvvm.ex2.approx.ftz.f(
; PTX: {{bar|barrier}}.sync
; PTX: ex2.approx.ftz.f32
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %magnitude = call float @llvm.nvvm.fabs.f32(float %x)
  %power = call float @llvm.nvvm.ex2.approx.ftz.f32(float %magnitude)
; CHECK: call float @llvm.nvvm.atomic.load.add.f32.p3f32(float addrspace(3)*
; CHECK: call double @llvm.nvvm.atomic.load.add.f64.p0f64(double*
; CHECK: call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32*
; CHECK: call i32 @llvm.nvvm.atomic.load.dec.32.p0i32(i32*
; PTX: atom.shared.add.f32
; PTX: atom.dec.u32
  atomicrmw fadd ptr addrspace(3) %shared, float %power syncscope("device") monotonic
  atomicrmw fadd ptr %p, double 1.0 syncscope("device") monotonic
  atomicrmw uinc_wrap ptr %p, i32 9 syncscope("device") monotonic
  atomicrmw udec_wrap ptr %p, i32 9 syncscope("device") monotonic
; libdevice links only against its own pointee types.
; CHECK: call float @__nv_frexpf(float %2, i32*
; CHECK: call void @__nv_sincos(double 1.000000e+00, double* {{%.*}}, double*
  call float @__nv_frexpf(float %x, ptr %p)
  call void @__nv_sincos(double 1.0, ptr %p, ptr %p)
  ret void
}
