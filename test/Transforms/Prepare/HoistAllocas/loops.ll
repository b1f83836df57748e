; RUN: %pass(hoist-allocas) %s | FileCheck %s

declare void @fill(ptr captures(none))
declare void @keep(ptr)

; CHECK:      entry:
; CHECK-NEXT:   %once = alloca
; CHECK-NEXT:   %passing = alloca
; CHECK-NEXT:   br label
; CHECK:      late:
; CHECK-NEXT:   %sized = alloca
; CHECK:      loop:
; CHECK:        %kept = alloca
; CHECK-NEXT:   %carried = alloca
; CHECK-NEXT:   %returned = alloca
define void @f(i32 %n, i1 %again) {
entry:
  br label %late
late:
  %once = alloca i32
  %sized = alloca i32, i32 %n
  call void @keep(ptr %once)
  br label %loop
loop:
  %previous = phi ptr [ null, %late ], [ %carried, %loop ]
  %other = phi ptr [ null, %late ], [ %same, %loop ]
  %passing = alloca i32
  %kept = alloca i32
  %carried = alloca i32
  %returned = alloca i32
  call void @fill(ptr %passing)
  call void @keep(ptr %kept)
  %same = call ptr @identity(ptr %returned)
  br i1 %again, label %loop, label %end
end:
  ret void
}

define internal ptr @identity(ptr %p) {
  ret ptr %p
}
