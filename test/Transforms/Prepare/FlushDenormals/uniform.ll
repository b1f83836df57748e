; Where all functions agree, libNVVM's switch does the work. It must not reach halves, nor a
; function that does not flush, however little that does.
; RUN: split-file %s %t
; RUN: %pass(flush-denormals) %t/all.ll | FileCheck %s
; RUN: for arch in sm_90 sm_100; do \
; RUN:   %ptx $arch %t/all.ll | FileCheck %s --check-prefix=ALL --implicit-check-not=.ftz.f16 && \
; RUN:   %ptx $arch %t/all.ll %t/call.ll | FileCheck %s --check-prefix=CALL && \
; RUN:   %ptx $arch %t/all.ll %t/reduce.ll | FileCheck %s --check-prefix=REDUCE || exit 1; done
; Under LTO the switch is the link's, which other modules share.
; RUN: %ptx sm_90 %t/all.ll --lto | FileCheck %s --check-prefix=LTO

;--- all.ll
; CHECK: fmul contract float
; CHECK: "denormal-fp-math-f32"="preserve-sign,preserve-sign"
; ALL: fma.rn.ftz.f32
; ALL: add.f16
; ALL: fma.rn.f16
; LTO: {{mul|fma}}.rn.ftz.f32
define ptx_kernel void @k(ptr %p, float %x, half %h) "denormal-fp-math-f32"="preserve-sign" {
  %product = fmul contract float %x, %x
  %sum = fadd contract float %product, %x
  store volatile float %sum, ptr %p
  %negated = fneg half %h
  %small = fadd contract half %negated, 1.0
  %fused = call half @llvm.fma(half %small, half %h, half %h)
  %less = fcmp olt half %fused, %h
  store volatile i1 %less, ptr %p
  ret void
}

;--- call.ll
; CALL: ex2.approx.f32
declare float @exp2f(float)
define float @calls(float %x) {
  %r = call float @exp2f(float %x)
  ret float %r
}

;--- reduce.ll
; REDUCE-LABEL: reduces(
; REDUCE-COUNT-2: add.rn.f32
define float @reduces(<2 x float> %v) {
  %r = call float @llvm.vector.reduce.fadd(float 1.0, <2 x float> %v)
  ret float %r
}
