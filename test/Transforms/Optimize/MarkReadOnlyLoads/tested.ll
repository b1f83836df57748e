; RUN: %pass(mark-read-only-loads) %s | FileCheck %s

; CHECK-LABEL: @low_bits(
; CHECK: %x = load i32, ptr %from, align 4, !invariant.load
define ptx_kernel void @low_bits(ptr %to, ptr noalias %from) {
  %address = ptrtoint ptr %from to i64
  %low = and i64 %address, 15
  store i64 %low, ptr %to
  %x = load i32, ptr %from
  ret void
}

; CHECK-LABEL: @rounded_and_written(
; CHECK: %x = load i32, ptr %from, align 4{{$}}
define ptx_kernel void @rounded_and_written(ptr noalias %from) {
  %address = ptrtoint ptr %from to i64
  %rounded = and i64 %address, -16
  %again = inttoptr i64 %rounded to ptr
  store i32 0, ptr %again
  %x = load i32, ptr %from
  ret void
}

; CHECK-LABEL: @may_overlap(
; CHECK: %x = load i32, ptr %from, align 4{{$}}
define ptx_kernel void @may_overlap(ptr %to, ptr %from) {
  %address = ptrtoint ptr %from to i64
  %low = and i64 %address, 15
  store i64 %low, ptr %to
  %x = load i32, ptr %from
  ret void
}
