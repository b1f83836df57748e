; As in Numba's `range`, one variable counts the rounds and another is the index.
; RUN: %pass(drop-wraparound) %s | FileCheck %s --implicit-check-not=declare
; RUN: %pass(drop-wraparound;opt-level=0) %s | grep -c select | grep -x 5

; From 0 up.
; CHECK-LABEL: @upwards(
; CHECK: getelementptr float, ptr %p, i64 %i{{$}}
define void @upwards(ptr %p, i64 %n, i64 %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next.1, %body ]
  %left = phi i64 [ %n, %entry ], [ %left.1, %body ]
  %more = icmp sgt i64 %left, 0
  br i1 %more, label %body, label %exit
body:
  %left.1 = sub nsw i64 %left, 1
  %next.1 = add i64 %i, 1
  %negative = icmp slt i64 %i, 0
  %wrapped = add i64 %i, %n
  %index = select i1 %negative, i64 %wrapped, i64 %i
  %at = getelementptr float, ptr %p, i64 %index
  store float 0.0, ptr %at
  br label %loop
exit:
  ret void
}

; From 7 down to 1.
; CHECK-LABEL: @downwards(
; CHECK: getelementptr float, ptr %p, i64 %i{{$}}
define void @downwards(ptr %p, i64 %n, i64 %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 7, %entry ], [ %next.1, %body ]
  %left = phi i64 [ 7, %entry ], [ %left.1, %body ]
  %more = icmp sgt i64 %left, 0
  br i1 %more, label %body, label %exit
body:
  %left.1 = sub nsw i64 %left, 1
  %next.1 = add i64 %i, -1
  %negative = icmp slt i64 %i, 0
  %wrapped = add i64 %i, %n
  %index = select i1 %negative, i64 %wrapped, i64 %i
  %at = getelementptr float, ptr %p, i64 %index
  store float 0.0, ptr %at
  br label %loop
exit:
  ret void
}

; Two steps more reach -1.
; CHECK-LABEL: @past_zero(
; CHECK: getelementptr float, ptr %p, i64 %index{{$}}
define void @past_zero(ptr %p, i64 %n, i64 %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 7, %entry ], [ %next.1, %body ]
  %left = phi i64 [ 9, %entry ], [ %left.1, %body ]
  %more = icmp sgt i64 %left, 0
  br i1 %more, label %body, label %exit
body:
  %left.1 = sub nsw i64 %left, 1
  %next.1 = add i64 %i, -1
  %negative = icmp slt i64 %i, 0
  %wrapped = add i64 %i, %n
  %index = select i1 %negative, i64 %wrapped, i64 %i
  %at = getelementptr float, ptr %p, i64 %index
  store float 0.0, ptr %at
  br label %loop
exit:
  ret void
}

; The start may be negative.
; CHECK-LABEL: @from_anywhere(
; CHECK: getelementptr float, ptr %p, i64 %index{{$}}
define void @from_anywhere(ptr %p, i64 %n, i64 %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %from, %entry ], [ %next.1, %body ]
  %left = phi i64 [ 8, %entry ], [ %left.1, %body ]
  %more = icmp sgt i64 %left, 0
  br i1 %more, label %body, label %exit
body:
  %left.1 = sub nsw i64 %left, 1
  %next.1 = add i64 %i, 1
  %negative = icmp slt i64 %i, 0
  %wrapped = add i64 %i, %n
  %index = select i1 %negative, i64 %wrapped, i64 %i
  %at = getelementptr float, ptr %p, i64 %index
  store float 0.0, ptr %at
  br label %loop
exit:
  ret void
}

; The index may wrap past the greatest number.
; CHECK-LABEL: @overflows(
; CHECK: getelementptr float, ptr %p, i64 %index{{$}}
define void @overflows(ptr %p, i64 %n, i64 %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next.1, %body ]
  %left = phi i64 [ %n, %entry ], [ %left.1, %body ]
  %more = icmp sgt i64 %left, 0
  br i1 %more, label %body, label %exit
body:
  %left.1 = sub nsw i64 %left, 1
  %next.1 = add i64 %i, 2
  %negative = icmp slt i64 %i, 0
  %wrapped = add i64 %i, %n
  %index = select i1 %negative, i64 %wrapped, i64 %i
  %at = getelementptr float, ptr %p, i64 %index
  store float 0.0, ptr %at
  br label %loop
exit:
  ret void
}
