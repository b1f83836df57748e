; The expansion agrees with the host's division, for numbers of every length and
; for those beside powers of two.

; RUN: %opt -passes='nvvmify-expand-wide-division<arch=sm_90>' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llvm-link %t.ll %S/../../Inputs/number.ll | lli

; CHECK-LABEL: define i1 @agrees(
; CHECK-NOT: {{[su](div|rem) i128}}
; CHECK-LABEL: define i1 @isUnsignedResult(
define i1 @agrees(i128 %n, i64 %d) {
  %unsigned = zext i64 %d to i128
  %uq = udiv i128 %n, %unsigned
  %ur = urem i128 %n, %unsigned
  %a = call i1 @isUnsignedResult(i128 %n, i128 %unsigned, i128 %uq, i128 %ur)
  ; The one quotient that overflows has an even dividend.
  %odd = or i128 %n, 1
  %signed = sext i64 %d to i128
  %sq = sdiv i128 %odd, %signed
  %sr = srem i128 %odd, %signed
  %b = call i1 @isSignedResult(i128 %odd, i128 %signed, i128 %sq, i128 %sr)
  %mq = sdiv i128 %n, %unsigned
  %mr = srem i128 %n, %unsigned
  %c = call i1 @isSignedResult(i128 %n, i128 %unsigned, i128 %mq, i128 %mr)
  %ab = and i1 %a, %b
  %abc = and i1 %ab, %c
  ret i1 %abc
}

; CHECK: udiv i128 %n, %d
define i1 @isUnsignedResult(i128 %n, i128 %d, i128 %q, i128 %r) {
  %quotient = udiv i128 %n, %d
  %remainder = urem i128 %n, %d
  %a = icmp eq i128 %q, %quotient
  %b = icmp eq i128 %r, %remainder
  %ab = and i1 %a, %b
  ret i1 %ab
}

; CHECK: sdiv i128 %n, %d
define i1 @isSignedResult(i128 %n, i128 %d, i128 %q, i128 %r) {
  %quotient = sdiv i128 %n, %d
  %remainder = srem i128 %n, %d
  %a = icmp eq i128 %q, %quotient
  %b = icmp eq i128 %r, %remainder
  %ab = and i1 %a, %b
  ret i1 %ab
}

declare i64 @number()

define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %test ], [ %i, %loop ]
  %d = call i64 @number()
  %zero = icmp eq i64 %d, 0
  br i1 %zero, label %loop, label %check
check:
  %h = call i64 @number()
  %l = call i64 @number()
  %high = zext i64 %h to i128
  %low = zext i64 %l to i128
  %top = shl i128 %high, 64
  %n = or i128 %top, %low
  %ok = call i1 @agrees(i128 %n, i64 %d)
  br i1 %ok, label %test, label %wrong
test:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3000000
  br i1 %more, label %loop, label %right
right:
  ret i32 0
wrong:
  ret i32 1
}
