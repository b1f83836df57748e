; The legacy reader would delete the call, and the kernel would run on past its bounds check.
; RUN: %pass(keep-endless-loops) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK: spin:
; CHECK-NEXT: call void asm sideeffect "", ""()
; PTX: [[SPIN:\$L__BB0_[0-9]+]]:
; PTX: bra.uni [[SPIN]];
define internal void @panic() noinline noreturn nounwind {
  br label %spin
spin:
  br label %spin
}

; PTX-LABEL: .entry k(
; PTX: call.uni
define ptx_kernel void @k(ptr %p, i1 %in_bounds) {
  br i1 %in_bounds, label %good, label %bad
bad:
  call void @panic()
  unreachable
good:
  store i32 1, ptr %p
  ret void
}
