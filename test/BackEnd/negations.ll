; Only a negation that ptxas would lose is spelled out, also if libNVVM has made it.

; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s
; RUN: nvvmify compile %s --arch=sm_100 --emit=ptx -o - | FileCheck %s

; CHECK-LABEL: .entry chain(
; CHECK-NOT:   neg.s16
; CHECK:       not.b16
define ptx_kernel void @chain(ptr %p, i16 %a, i16 %b, i16 %c) {
  %negated = mul i16 %a, -1
  %inner = call i16 @llvm.smin.i16(i16 %b, i16 %negated)
  %outer = call i16 @llvm.smin.i16(i16 %inner, i16 %c)
  store i16 %outer, ptr %p
  ret void
}

; CHECK-LABEL: .entry single(
; CHECK:       neg.s32
define ptx_kernel void @single(ptr %p, i32 %a, i32 %b) {
  %negated = sub i32 0, %a
  %most = call i32 @llvm.smax.i32(i32 %b, i32 %negated)
  store i32 %most, ptr %p
  ret void
}
