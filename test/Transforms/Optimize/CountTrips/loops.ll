; RUN: %pass(count-trips) %s | FileCheck %s
; RUN: %pass(count-trips;opt-level=0) %s | not grep %trips
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s --check-prefix=PTX

; Tested at the top, the loop goes round four times.
; CHECK-LABEL: @bounded(
; CHECK: %thread = call i32
; CHECK: %trips = phi i32
; CHECK: [[MORE:%.*]] = icmp ne i32 %trips, 4
; CHECK-NEXT: br i1 [[MORE]], label %body, label %exit
; PTX-LABEL: .entry bounded(
; PTX-NOT: bra
; PTX-COUNT-4: st.global
; PTX-NOT: st.global
; PTX: ret;
define ptx_kernel void @bounded(ptr %p) "nvvm.maxntid"="128,2" {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ %thread, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 1024
  br i1 %more, label %body, label %exit
body:
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %at
  %next = add nsw i32 %i, 256
  br label %loop
exit:
  ret void
}

; Tested at the bottom, it goes round once less than it runs.
; CHECK-LABEL: @lanes(
; CHECK: [[DONE:%.*]] = icmp eq i32 %trips, 2
; CHECK-NEXT: br i1 [[DONE]], label %exit, label %loop
; PTX-LABEL: lanes(
; PTX-COUNT-3: st.u32
; PTX-NOT: st.u32
; PTX: ret;
define void @lanes(ptr %p, i32 %thread) {
entry:
  %lane = and i32 %thread, 31
  br label %loop
loop:
  %i = phi i32 [ %lane, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %at
  %next = add i32 %i, 32
  %done = icmp uge i32 %next, 96
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Some threads run once more than others, and the second loop can end early.
; CHECK-LABEL: @kept(
; CHECK-NOT: %trips
define void @kept(ptr %p, i32 %thread) {
entry:
  %lane = and i32 %thread, 31
  br label %uneven
uneven:
  %i = phi i32 [ %lane, %entry ], [ %i.next, %uneven ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 32
  %i.more = icmp ult i32 %i.next, 100
  br i1 %i.more, label %uneven, label %early
early:
  %j = phi i32 [ %lane, %uneven ], [ %j.next, %latch ]
  %stop = load volatile i1, ptr %p
  br i1 %stop, label %exit, label %latch
latch:
  %j.next = add i32 %j, 32
  %j.more = icmp ult i32 %j.next, 96
  br i1 %j.more, label %early, label %exit
exit:
  ret void
}
