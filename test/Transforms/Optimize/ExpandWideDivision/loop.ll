; The reciprocal is worked out before the loop, which stays rolled.

; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s

; CHECK: {{div|rcp}}.{{.*}}f32
; CHECK: {{^}}$L__
; CHECK-NOT: {{div|rcp}}.
; CHECK: st.volatile
; CHECK-NOT: {{div\.|rcp\.|st\.volatile}}
define ptx_kernel void @k(ptr %p, i64 %modulus, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i128, ptr %p
  %d = zext i64 %modulus to i128
  %r = urem i128 %x, %d
  %word = trunc i128 %r to i64
  store volatile i64 %word, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
