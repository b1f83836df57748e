; RUN: %pass(thread-iterators) %s | FileCheck %s
; RUN: %pass(thread-iterators;opt-level=0) %s | grep 'phi.*%next, %body' | count 2

; The body gets the values that it is sure to see, and the exit keeps its own.
; CHECK-LABEL: @range(
; CHECK:      %i = phi i64 [ 0, %entry ], [ %later, %body ]
; CHECK:      %later = add i64 %i, 1
; CHECK-NEXT: br i1 %more, label %advance
; CHECK:      store volatile i64 %i, ptr %p
; CHECK:      ret i64 %next
define i64 @range(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i64 %i, %n
  br i1 %more, label %advance, label %test
advance:
  %later = add i64 %i, 1
  br label %test
test:
  %item = phi i64 [ %i, %advance ], [ 0, %loop ]
  %next = phi i64 [ %later, %advance ], [ %i, %loop ]
  br i1 %more, label %body, label %exit
body:
  store volatile i64 %item, ptr %p
  br label %loop
exit:
  ret i64 %next
}

; A step that may fault stays behind its test.
; CHECK-LABEL: @divides(
; CHECK:      [ %next, %body ]
; CHECK:      {{^}}advance:
; CHECK-NEXT: %later = udiv
define void @divides(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 9, %entry ], [ %next, %body ]
  %more = icmp ne i64 %i, 0
  br i1 %more, label %advance, label %test
advance:
  %later = udiv i64 %n, %i
  br label %test
test:
  %next = phi i64 [ %later, %advance ], [ %i, %loop ]
  br i1 %more, label %body, label %exit
body:
  br label %loop
exit:
  ret void
}
