; RUN: %pass(hoist-reciprocals) %s | FileCheck %s
; RUN: %pass(hoist-reciprocals;opt-level=0) %s | not grep mulhi

; A quotient and a remainder share one expansion. The 64-bit reciprocal waits
; until the operands need it.
; CHECK-LABEL: @shared(
; CHECK: %d = zext i32 %narrow to i64
; CHECK: udiv i32 -1,
; CHECK: loop:
; CHECK-NEXT: [[KEPT:%.*]] = phi i64 [ 0, %entry ]
; CHECK: mulhi.ui
; CHECK: icmp eq i64 [[KEPT]], 0
; CHECK: udiv i64 -1, %d
; CHECK-NOT: {{div|rem|mulhi}}
; CHECK: ret void
define ptx_kernel void @shared(ptr %p, i32 %narrow) {
entry:
  br label %loop
loop:
  %n = load volatile i64, ptr %p
  %d = zext i32 %narrow to i64
  %q = udiv i64 %n, %d
  %r = urem i64 %n, %d
  %more = icmp ne i64 %q, %r
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; An index that needs 64 bits is rare, and gets the ordinary division.
; CHECK-LABEL: @index(
; CHECK: mulhi.ui
; CHECK-NOT: udiv i64 -1
; CHECK: sdiv i64 %{{.*}}, %d
; CHECK-NOT: srem
; CHECK: ret void
define ptx_kernel void @index(ptr %p, i64 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %r = srem i64 %i, %d
  store volatile i64 %r, ptr %p
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @gridStride(
; CHECK: %r = urem i32 %i, %d
define ptx_kernel void @gridStride(ptr %p, i32 %first, i32 %stride, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %r = urem i32 %i, %d
  store volatile i32 %r, ptr %p
  %next = add i32 %i, %stride
  %more = icmp ult i32 %next, 1000000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NOT: mulhi
; CHECK: ret void
define ptx_kernel void @kept(ptr %p, i64 %d) {
entry:
  %first = load volatile i64, ptr %p
  %once = udiv i64 %first, %d
  %power = shl i64 1, %d
  call void @constantInCaller(ptr %p, i64 10)
  br label %loop
loop:
  %n = load volatile i64, ptr %p
  %constant = udiv i64 %n, 10
  %varying = udiv i64 %d, %n
  %shift = udiv i64 %n, %power
  %invariant = udiv i64 %first, %d
  %more = icmp ne i64 %n, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define internal void @constantInCaller(
; CHECK: %q = sdiv i64 %n, %d
define internal void @constantInCaller(ptr %p, i64 %d) {
entry:
  br label %loop
loop:
  %n = load volatile i64, ptr %p
  %q = sdiv i64 %n, %d
  %more = icmp ne i64 %q, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
