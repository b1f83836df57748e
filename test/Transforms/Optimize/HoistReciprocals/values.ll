; The results agree with the host's division. A divisor of zero, which the loops
; never divide by, does not trap.

; RUN: %opt -passes='nvvmify-hoist-reciprocals<arch=sm_90>' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: sed s/llvm.nvvm.mulhi.ui/mulhi/ %t.ll | llvm-link - %S/../../Inputs/number.ll | lli

; CHECK-LABEL: define i1 @agrees32(
; CHECK-NOT: {{[su](div|rem) i32 %n}}
; CHECK-LABEL: define i1 @isResult32(
define i1 @agrees32(i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wide = call i64 @number()
  %n = trunc i64 %wide to i32
  %zero = icmp eq i32 %d, 0
  %least = icmp eq i32 %n, -2147483648
  %minus = icmp eq i32 %d, -1
  %overflows = and i1 %least, %minus
  %undefined = or i1 %zero, %overflows
  br i1 %undefined, label %latch, label %divide
divide:
  %uq = udiv i32 %n, %d
  %ur = urem i32 %n, %d
  %sq = sdiv i32 %n, %d
  %sr = srem i32 %n, %d
  %ok = call i1 @isResult32(i32 %n, i32 %d, i32 %uq, i32 %ur, i32 %sq, i32 %sr)
  br i1 %ok, label %latch, label %exit
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 200
  br i1 %more, label %loop, label %exit
exit:
  %all = phi i1 [ false, %divide ], [ true, %latch ]
  ret i1 %all
}

; CHECK: udiv i32 %n, %d
define i1 @isResult32(i32 %n, i32 %d, i32 %uq, i32 %ur, i32 %sq, i32 %sr) {
  %udiv = udiv i32 %n, %d
  %a = icmp eq i32 %uq, %udiv
  %urem = urem i32 %n, %d
  %b = icmp eq i32 %ur, %urem
  %sdiv = sdiv i32 %n, %d
  %c = icmp eq i32 %sq, %sdiv
  %srem = srem i32 %n, %d
  %e = icmp eq i32 %sr, %srem
  %ab = and i1 %a, %b
  %ce = and i1 %c, %e
  %all = and i1 %ab, %ce
  ret i1 %all
}

; CHECK-LABEL: define i1 @agrees64(
; CHECK-NOT: {{[su](div|rem) i64 %n}}
; CHECK-LABEL: define i1 @isResult64(
define i1 @agrees64(i64 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %n = call i64 @number()
  %zero = icmp eq i64 %d, 0
  %least = icmp eq i64 %n, -9223372036854775808
  %minus = icmp eq i64 %d, -1
  %overflows = and i1 %least, %minus
  %undefined = or i1 %zero, %overflows
  br i1 %undefined, label %latch, label %divide
divide:
  %uq = udiv i64 %n, %d
  %ur = urem i64 %n, %d
  %sq = sdiv i64 %n, %d
  %sr = srem i64 %n, %d
  %ok = call i1 @isResult64(i64 %n, i64 %d, i64 %uq, i64 %ur, i64 %sq, i64 %sr)
  br i1 %ok, label %latch, label %exit
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 200
  br i1 %more, label %loop, label %exit
exit:
  %all = phi i1 [ false, %divide ], [ true, %latch ]
  ret i1 %all
}

; CHECK: udiv i64 %n, %d
define i1 @isResult64(i64 %n, i64 %d, i64 %uq, i64 %ur, i64 %sq, i64 %sr) {
  %udiv = udiv i64 %n, %d
  %a = icmp eq i64 %uq, %udiv
  %urem = urem i64 %n, %d
  %b = icmp eq i64 %ur, %urem
  %sdiv = sdiv i64 %n, %d
  %c = icmp eq i64 %sq, %sdiv
  %srem = srem i64 %n, %d
  %e = icmp eq i64 %sr, %srem
  %ab = and i1 %a, %b
  %ce = and i1 %c, %e
  %all = and i1 %ab, %ce
  ret i1 %all
}

declare i64 @number()

@divisor = global i64 0

define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %d = load i64, ptr @divisor
  %narrow = trunc i64 %d to i32
  %a = call i1 @agrees32(i32 %narrow)
  %b = call i1 @agrees64(i64 %d)
  %ok = and i1 %a, %b
  br i1 %ok, label %latch, label %wrong
latch:
  %another = call i64 @number()
  store i64 %another, ptr @divisor
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 20000
  br i1 %more, label %loop, label %right
right:
  ret i32 0
wrong:
  ret i32 1
}
