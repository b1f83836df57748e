; libNVVM crashes on exp, log and powi, refuses sin, cos and pow, rounds the ties of round to even,
; and computes frem inexactly.
; RUN: sed s/TYPE/float/g %s > %t.float.ll
; RUN: sed s/TYPE/double/g %s > %t.double.ll
; RUN: %pass(lower-math) %t.float.ll | FileCheck %s -DF=f -DFAST=fast_
; RUN: %pass(lower-math) %t.double.ll | FileCheck %s -DF= -DFAST=
; RUN: sed s/TYPE/half/g %s > %t.half.ll
; RUN: sed s/TYPE/bfloat/g %s > %t.bfloat.ll
; RUN: for type in half bfloat float double; do for arch in sm_90 sm_100; do \
; RUN:   %ptx $arch %t.$type.ll | FileCheck %s --check-prefix=PTX || exit 1; done; done

define TYPE @functions(TYPE %x, i64 %n, i32 %m) {
; CHECK:      @__nv_sin[[F]](
; CHECK-NEXT: @__nv_cos[[F]](
; CHECK-NEXT: @__nv_tan[[F]](
; CHECK-NEXT: @__nv_asin[[F]](
; CHECK-NEXT: @__nv_acos[[F]](
; CHECK-NEXT: @__nv_atan[[F]](
; CHECK-NEXT: @__nv_atan2[[F]](
; CHECK-NEXT: @__nv_sinh[[F]](
; CHECK-NEXT: @__nv_cosh[[F]](
; CHECK-NEXT: @__nv_tanh[[F]](
  %sin = call TYPE @llvm.sin(TYPE %x)
  %cos = call TYPE @llvm.cos(TYPE %sin)
  %tan = call TYPE @llvm.tan(TYPE %cos)
  %asin = call TYPE @llvm.asin(TYPE %tan)
  %acos = call TYPE @llvm.acos(TYPE %asin)
  %atan = call TYPE @llvm.atan(TYPE %acos)
  %atan2 = call TYPE @llvm.atan2(TYPE %atan, TYPE %x)
  %sinh = call TYPE @llvm.sinh(TYPE %atan2)
  %cosh = call TYPE @llvm.cosh(TYPE %sinh)
  %tanh = call TYPE @llvm.tanh(TYPE %cosh)
; CHECK-NEXT: @__nv_exp[[F]](
; CHECK-NEXT: @__nv_exp2[[F]](
; CHECK-NEXT: @__nv_exp10[[F]](
; CHECK-NEXT: @__nv_log[[F]](
; CHECK-NEXT: @__nv_log2[[F]](
; CHECK-NEXT: @__nv_log10[[F]](
; CHECK-NEXT: @__nv_powi[[F]](
; CHECK-NEXT: @__nv_fmod[[F]](
  %exp = call TYPE @llvm.exp(TYPE %tanh)
  %exp2 = call TYPE @llvm.exp2(TYPE %exp)
  %exp10 = call TYPE @llvm.exp10(TYPE %exp2)
  %log = call TYPE @llvm.log(TYPE %exp10)
  %log2 = call TYPE @llvm.log2(TYPE %log)
  %log10 = call TYPE @llvm.log10(TYPE %log2)
  %powi = call TYPE @llvm.powi(TYPE %log10, i32 %m)
  %frem = frem TYPE %powi, %x
; The fast pow fails on a negative base, which `afn` does not excuse.
; CHECK-NEXT: @__nv_[[FAST]]sin[[F]](
; CHECK-NEXT: @__nv_pow[[F]](
  %rough = call afn TYPE @llvm.sin(TYPE %frem)
  %pow = call afn TYPE @llvm.pow(TYPE %rough, TYPE %x)
; CHECK: @__nv_ldexp[[F]]({{.*}}, i32
; CHECK: @__nv_frexp[[F]](
; CHECK: @__nv_modf[[F]](
; CHECK: @__nv_sincos[[F]](
  %ldexp = call TYPE @llvm.ldexp(TYPE %pow, i64 %n)
  %frexp = call {TYPE, i32} @llvm.frexp(TYPE %ldexp)
  %fraction = extractvalue {TYPE, i32} %frexp, 0
  %modf = call {TYPE, TYPE} @llvm.modf(TYPE %fraction)
  %part = extractvalue {TYPE, TYPE} %modf, 0
  %sincos = call {TYPE, TYPE} @llvm.sincos(TYPE %part)
  %r = extractvalue {TYPE, TYPE} %sincos, 1
  ret TYPE %r
}

; CHECK: @__nv_round[[F]](
; PTX-LABEL: ties_away(
; PTX-NOT: cvt.rni
; PTX: cvt.rzi
define TYPE @ties_away(TYPE %x) {
  %r = call TYPE @llvm.round(TYPE %x)
  ret TYPE %r
}

; CHECK: @llvm.rint.
; PTX-LABEL: ties_to_even(
; PTX: cvt.rni
define TYPE @ties_to_even(TYPE %x) {
  %r = call TYPE @llvm.roundeven(TYPE %x)
  ret TYPE %r
}
