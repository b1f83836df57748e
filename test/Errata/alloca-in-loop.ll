; Each iteration should make a new slot, and all get the one in the frame.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: .entry k
; FAULT-NOT: alloca.
; FAULT: ret;

define ptx_kernel void @k(ptr %list, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = alloca i32
  %place = getelementptr ptr, ptr %list, i32 %i
  store ptr %slot, ptr %place
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
