; An alloca in a loop takes new stack each time only if an older slot can still be reached.
; RUN: %pass(guard-dynamic-allocas) %s | FileCheck %s

@last = addrspace(1) global ptr null

define internal void @fill(ptr %p) noinline {
  store i32 1, ptr %p
  ret void
}

define internal void @keep(ptr %p) noinline {
  store ptr %p, ptr addrspace(1) @last
  ret void
}

; CHECK-LABEL: @k(
; CHECK: %scratch = alloca i32, align
; CHECK: %kept = alloca i32, i32 %
; CHECK: %carried = alloca i32, i32 %
define ptx_kernel void @k(i1 %more) {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %carried, %loop ]
  %scratch = alloca i32
  call void @fill(ptr %scratch)
  %kept = alloca i32
  call void @keep(ptr %kept)
  %carried = alloca i32
  br i1 %more, label %loop, label %done
done:
  ret void
}
