; No conversion that libNVVM lacks is left, and each result is rounded once.
; RUN: %pass(lower-conversions) %s -o %t.ll
; RUN: not grep -E 'itofp i(96|256)|to[su]i .* to i256|call .*@llvm\.(fpto|fptrunc|l+r|convert)' %t.ll
; RUN: opt -S -passes=always-inline,instcombine %t.ll | FileCheck %s
; RUN: %{both-readers}

; PTX's conversion saturates by itself. For an i1, libNVVM only compares the float's bits with zero.
; PTX-LABEL: words(
; PTX: cvt.rzi.s32.f32
; PTX-LABEL: bit(
; PTX: cvt.rzi.u32.f32
define i32 @words(float %x) {
  %r = call i32 @llvm.fptosi.sat(float %x)
  ret i32 %r
}

define i1 @bit(float %x) {
  %r = fptoui float %x to i1
  ret i1 %r
}

define float @from_i256(i256 %x) alwaysinline {
  %r = sitofp i256 %x to float
  ret float %r
}

define bfloat @to_bfloat(i96 %x) alwaysinline {
  %r = uitofp i96 %x to bfloat
  ret bfloat %r
}

define i256 @to_i256(double %x) alwaysinline {
  %r = fptosi double %x to i256
  ret i256 %r
}

define i24 @saturate(float %x) alwaysinline {
  %r = call i24 @llvm.fptosi.sat(float %x)
  ret i24 %r
}

define half @downward(float %x) alwaysinline {
  %r = call half @llvm.fptrunc.round(float %x, metadata !"round.downward")
  ret half %r
}

define i48 @nearest(double %x) alwaysinline {
  %r = call i48 @llvm.lround(double %x)
  ret i48 %r
}

; CHECK-LABEL: @values(
define void @values(ptr %p) {
; 2^100 + 2^76 is a tie, which the last bit breaks.
; CHECK-NEXT: store volatile float 0x4630000020000000,
  %a = call float @from_i256(i256 u0x10000010000000000000000001)
  store volatile float %a, ptr %p
; CHECK-NEXT: store volatile bfloat 0xR5F81,
  %b = call bfloat @to_bfloat(i96 u0x10100000000000001)
  store volatile bfloat %b, ptr %p
; CHECK-NEXT: store volatile i256 -1606938044258990275541962092341162602522202993782792835301376,
  %c = call i256 @to_i256(double 0xCC70000000000000)
  store volatile i256 %c, ptr %p
; CHECK-NEXT: store volatile i24 8388607,
  %d = call i24 @saturate(float 1.0e10)
  store volatile i24 %d, ptr %p
; CHECK-NEXT: store volatile i24 0,
  %e = call i24 @saturate(float 0x7FF8000000000000)
  store volatile i24 %e, ptr %p
; CHECK-NEXT: store volatile half 0xH7BFF,
  %f = call half @downward(float 1.0e10)
  store volatile half %f, ptr %p
; CHECK-NEXT: store volatile half 0xH8001,
  %g = call half @downward(float 0xB810000000000000)
  store volatile half %g, ptr %p
; CHECK-NEXT: store volatile i48 -3,
  %h = call i48 @nearest(double -2.5)
  store volatile i48 %h, ptr %p
  ret void
}
