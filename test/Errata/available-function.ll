; Another module has the real definition.

; RUN: %show-ptx sm_90 %s
; FAULT-NOT: .func
; FAULT: call
; RIGHT: .extern .func {{.*}} lent

define available_externally i32 @lent(i32 %x) noinline {
  %y = mul i32 %x, %x
  ret i32 %y
}

define ptx_kernel void @k(ptr %out, i32 %x) {
  %y = call i32 @lent(i32 %x)
  store i32 %y, ptr %out
  store volatile ptr @lent, ptr %out
  ret void
}
