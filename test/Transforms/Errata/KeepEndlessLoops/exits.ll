; A loop that may never end keeps its call, and with it the store from running.
; RUN: %pass(keep-endless-loops) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @spin_while(
; CHECK-NEXT: call void asm sideeffect
define internal void @spin_while(i1 %bad) {
  br label %loop
loop:
  br i1 %bad, label %loop, label %done
done:
  ret void
}

define internal void @relax() {
  ret void
}

; CHECK-LABEL: @panic(
; CHECK-NEXT: call void asm sideeffect
define internal void @panic() noinline {
  br label %loop
loop:
  call void @relax()
  br label %loop
}

; CHECK-LABEL: @counted(
; CHECK-NOT: asm
; CHECK: ret void
define void @counted(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @promised(
; CHECK-NOT: asm
; CHECK: ret void
define void @promised(i1 %bad) {
  br label %loop
loop:
  br i1 %bad, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; PTX-LABEL: .entry waits(
; PTX: bra
; PTX: st.global
define ptx_kernel void @waits(ptr %p, i1 %bad) {
  call void @spin_while(i1 %bad)
  store i32 1, ptr %p
  ret void
}

; PTX-LABEL: .entry checks(
; PTX: call.uni
define ptx_kernel void @checks(ptr %p, i1 %bad) {
  br i1 %bad, label %fail, label %fine
fail:
  call void @panic()
  br label %fine
fine:
  store i32 1, ptr %p
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
