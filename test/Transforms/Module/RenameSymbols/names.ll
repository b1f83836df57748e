; RUN: %pass(rename-symbols) %s | FileCheck %s
; RUN: %{both-readers}
; RUN: nvvmify check - < %s 2>&1 | %exactly %s --check-prefix=NOTE

; CHECK: @"_$pkg$2Ecount" = global
; CHECK: @"_$1st" = global
; CHECK: @"_$gr$C3$B6$C3$9Fe" = global
; CHECK: @"_$WARP_SZ" = global
; CHECK: @"_$A7" = global
; CHECK: @"_$k_param_0$" = global
; CHECK: @"a$b" = global
; CHECK: @verbatim = global
; CHECK: @"_$$2Estr" = private
; CHECK: @__unnamed_0 = private
; NOTE: <stdin>: note: 'Vec<T>::new a' is '_$Vec$3CT$3E$3A$3Anew$20a' in the output, since PTX can't spell it
; NOTE: <stdin>: note: 'pkg.count' is '_$pkg$2Ecount' in the output, since PTX can't spell it
; NOTE: <stdin>: note: '1st' is '_$1st' in the output, since PTX can't spell it
; NOTE: <stdin>: note: '{{gr.+e}}' is '_$gr$C3$B6$C3$9Fe' in the output, since PTX can't spell it
; NOTE: <stdin>: note: 'WARP_SZ' is '_$WARP_SZ' in the output, since PTX can't spell it
; NOTE: <stdin>: note: 'A7' is '_$A7' in the output, since PTX can't spell it
; NOTE: <stdin>: note: 'k_param_0' is '_$k_param_0$' in the output, since PTX can't spell it
@pkg.count = global i32 1
@"1st" = global i32 1
@"gr\C3\B6\C3\9Fe" = global i32 1
@WARP_SZ = global i32 1
@A7 = global i32 1
@k_param_0 = global i32 1
@"a$b" = global i32 1
@"\01verbatim" = global i32 1
@.str = private constant i8 1
@0 = private constant i8 2

$group = comdat any

; CHECK: define linkonce_odr ptx_kernel void @"_$Vec$3CT$3E$3A$3Anew$20a"(ptr %p) {
; PTX: .weak .entry _$Vec$3CT$3E$3A$3Anew$20a(
define linkonce_odr ptx_kernel void @"Vec<T>::new a"(ptr %p) comdat($group) {
  store volatile ptr @.str, ptr %p
  store volatile ptr @0, ptr %p
  ret void
}
