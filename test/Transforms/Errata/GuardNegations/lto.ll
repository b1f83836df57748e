; RUN: nvvmify compile %s --arch=sm_90 --lto --emit=llvm -o - | FileCheck %s
; RUN: nvvmify compile %s --arch=sm_90 --emit=llvm -o - | FileCheck %s --check-prefix=PLAIN
; PLAIN-NOT: asm

; CHECK-LABEL: @maximum(
; CHECK:       asm "not.b32 $0, $1; add.s32 $0, $0, 1;"
define i32 @maximum(i32 %a, i32 %b) {
  %negated = sub i32 0, %a
  %most = call i32 @llvm.smax.i32(i32 %b, i32 %negated)
  ret i32 %most
}

; CHECK-LABEL: @quotient(
; CHECK:       sub i32 0, %a
define i32 @quotient(i32 %a, i32 %b) {
  %negated = sub i32 0, %a
  %result = udiv i32 %b, %negated
  ret i32 %result
}
