; The kernel goes on to its store whatever %bad is.

; RUN: %show-ptx sm_90 %s
; FAULT: .entry k
; FAULT-NOT: {{call|bra}}
; FAULT: ret;

define internal void @panic() noinline {
  br label %spin
spin:
  br label %spin
}

define ptx_kernel void @k(ptr %out, i1 %bad) {
  br i1 %bad, label %fail, label %fine
fail:
  call void @panic()
  br label %fine
fine:
  store i32 1, ptr %out
  ret void
}
