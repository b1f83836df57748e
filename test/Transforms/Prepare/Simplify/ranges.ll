; A variable's range outlives its load, unless a value beyond it is only poison.
; RUN: %pass(simplify) %s | FileCheck %s

; CHECK-LABEL: @binding(
; CHECK-NEXT: [[FITS:%.*]] = icmp ult i32 %x, 10
; CHECK-NEXT: call void @llvm.assume(i1 [[FITS]])
define i32 @binding(i32 %x) {
  %v = alloca i32
  store i32 %x, ptr %v
  %y = load i32, ptr %v, !range !{i32 0, i32 10}, !noundef !{}
  ret i32 %y
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret i32 %x
define i32 @poison(i32 %x) {
  %v = alloca i32
  store i32 %x, ptr %v
  %y = load i32, ptr %v, !range !{i32 0, i32 10}
  ret i32 %y
}
