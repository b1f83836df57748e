; RUN: %pass(fold-constructors) %s | FileCheck %s
; RUN: %{both-readers}

; Folding stops at the first constructor that must run, since later ones may depend on it.
; CHECK: @early = global i32 1
; CHECK: @late = global i32 0
; CHECK: @llvm.global_ctors = appending global [2 x
; CHECK-NOT: @first
; CHECK: define
; PTX: early = 1;
; PTX: late;
; PTX: .entry __nvvmify_init(
@early = global i32 0
@late = global i32 0
@llvm.global_ctors = appending global [3 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 3, ptr @third, ptr null},
  {i32, ptr, ptr} {i32 1, ptr @first, ptr null},
  {i32, ptr, ptr} {i32 2, ptr @second, ptr null}]

define internal void @first() {
  store i32 1, ptr @early
  ret void
}

define internal void @second() {
  %clock = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  store i32 %clock, ptr @late
  ret void
}

define internal void @third() {
  store i32 3, ptr @late
  ret void
}
