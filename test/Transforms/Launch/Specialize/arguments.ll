; RUN: %pass(specialize;specialize=k:arg0=-3:arg1=0.1:arg2=true:arg3=0xffffffffffffffff:align4=16:noalias4:align5=8) %s \
; RUN:   | FileCheck %s

; The loader gets each value's bits.
; CHECK: @{{.*}}k = addrspace(1) constant {{.*}}c"v1:
; CHECK-SAME: arg0=0xFD:arg1=0x2E66:arg2=0x1:arg3=0xFFFFFFFFFFFFFFFF

; The signature stays, and so does an alignment above the promised one.
; CHECK: define ptx_kernel void @k(i8 %a, half %b, i1 %c, i64 %d, ptr noalias align 16 %p, ptr align 64 %q, i32 %free)
; CHECK-NEXT: store volatile i8 -6, ptr %p
; CHECK-NEXT: store volatile half 0xH2E66, ptr %p
; CHECK-NEXT: store volatile i1 true, ptr %p
; CHECK-NEXT: store volatile i64 -1, ptr %p
; CHECK-NEXT: store volatile i32 %free, ptr %q
define ptx_kernel void @k(i8 %a, half %b, i1 %c, i64 %d, ptr %p, ptr align 64 %q, i32 %free) {
  %twice = add i8 %a, %a
  store volatile i8 %twice, ptr %p
  store volatile half %b, ptr %p
  store volatile i1 %c, ptr %p
  store volatile i64 %d, ptr %p
  store volatile i32 %free, ptr %q
  ret void
}

; A later fact overrides an earlier one, and adds to the others.
; RUN: %pass(specialize;specialize=k:arg0=1:arg6=7;specialize=k:arg0=2) %s \
; RUN:   | FileCheck %s --check-prefix=MERGED
; MERGED: store volatile i8 4
; MERGED: store volatile i32 7
