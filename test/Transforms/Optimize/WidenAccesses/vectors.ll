; RUN: %pass(widen-accesses) %s | FileCheck %s
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s --check-prefix=PTX
; RUN: %pass(widen-accesses;opt-level=0) %s | not grep 'x i32>'

; CHECK-LABEL: @wide(
; CHECK: load <4 x i32>, ptr addrspace(1) %from, align 16, !invariant.load
; CHECK: store <4 x i32> %{{.*}}, ptr addrspace(1) %to, align 16
; PTX-LABEL: .entry wide(
; PTX: ld.global.nc.v4.u32
; PTX: st.global.v4.u32
define ptx_kernel void @wide(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %bytes = load <16 x i8>, ptr addrspace(1) %from, align 16, !invariant.load !{}
  %sums = add <16 x i8> %bytes, splat (i8 1)
  %floats = bitcast <16 x i8> %sums to <8 x bfloat>
  store <8 x bfloat> %floats, ptr addrspace(1) %to, align 16
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NOT: x i32>
; CHECK: ret void
define void @kept(ptr %p) {
  %variable = alloca <8 x i16>
  %unaligned = load <8 x i16>, ptr %p, align 4
  store <8 x i16> %unaligned, ptr %variable, align 16
  %short = load <4 x i16>, ptr %p, align 8
  %odd = load <6 x i16>, ptr %p, align 16
  %volatile = load volatile <8 x i16>, ptr %p, align 16
  ret void
}
