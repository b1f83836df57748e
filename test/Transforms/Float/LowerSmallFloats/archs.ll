; Each arch gets the instructions that it has.
; RUN: %pass(lower-small-floats;arch=sm_75) %s | FileCheck %s
; RUN: %ptx sm_75 %s | FileCheck %s --check-prefixes=PTX,SM75 --implicit-check-not=bf16
; RUN: %ptx sm_80 %s | FileCheck %s --check-prefixes=PTX,SM80
; RUN: %ptx sm_90 %s | FileCheck %s --check-prefixes=PTX,SM90
; RUN: %ptx sm_100 %s | FileCheck %s --check-prefixes=PTX,SM90

; CHECK-LABEL: @halves(
; CHECK: asm "mul.f16 $0, $1, $2;"
; CHECK: fdiv float
; CHECK: call float @llvm.sqrt.f32(
; PTX-LABEL: halves(
; With no rounding named, ptxas may fuse these.
; PTX: mul.f16
; PTX: add.f16
; PTX: sqrt.rn.f32
; PTX: setp.{{lt|gt}}.f16
define i1 @halves(half %x, half %y) {
  %product = fmul contract half %x, %y
  %sum = fadd contract half %product, %y
  %quotient = fdiv half %sum, %y
  %root = call half @llvm.sqrt(half %quotient)
  %r = fcmp olt half %root, %x
  ret i1 %r
}

; CHECK-LABEL: @add(
; CHECK: fadd float
; PTX-LABEL: add(
; SM75: add.rn.f32
; SM80: fma.rn.bf16{{ }}
; SM90: add.rn.bf16{{ }}
define bfloat @add(bfloat %x, bfloat %y) {
  %r = fadd bfloat %x, %y
  ret bfloat %r
}

; PTX-LABEL: multiply(
; SM75-COUNT-2: mul.rn.f32
; SM80: fma.rn.bf16x2
; SM90: mul.rn.bf16x2
define <2 x bfloat> @multiply(<2 x bfloat> %x, <2 x bfloat> %y) {
  %r = fmul <2 x bfloat> %x, %y
  ret <2 x bfloat> %r
}

; By way of float, this would round twice.
; PTX-LABEL: fused(
; SM75: mul.rn.f64
; SM80: fma.rn.bf16
; SM90: fma.rn.bf16
define bfloat @fused(bfloat %x, bfloat %y, bfloat %z) {
  %r = call bfloat @llvm.fma(bfloat %x, bfloat %y, bfloat %z)
  ret bfloat %r
}

; PTX-LABEL: narrow(
; SM80: cvt.rn.f32.f64
; SM80: cvt.rn.bf16.f32
; SM90: cvt.rn.bf16.f64
define bfloat @narrow(double %x) {
  %r = fptrunc double %x to bfloat
  ret bfloat %r
}
