; RUN: %pass(expand-wide-division) %s | FileCheck %s
; RUN: %pass(expand-wide-division;opt-level=0) %s | FileCheck %s --check-prefix=O0

; CHECK-LABEL: @kept(
; CHECK: %wide = udiv i128 %n, %n
; CHECK: %negative = udiv i128 %n, %signed
; CHECK: %narrow = udiv i128 %unsigned, %unsigned
; CHECK: %shift = udiv i128 %n, 1024
; CHECK-NOT: urem
; O0: %expanded = urem i128 %n, %unsigned
define i128 @kept(i128 %n, i64 %d) {
  %unsigned = zext i64 %d to i128
  %signed = sext i64 %d to i128
  %wide = udiv i128 %n, %n
  %negative = udiv i128 %n, %signed
  %narrow = udiv i128 %unsigned, %unsigned
  %shift = udiv i128 %n, 1024
  %expanded = urem i128 %n, %unsigned
  ret i128 %expanded
}
