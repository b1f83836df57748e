; libNVVM would make the whole kernel a trap, and warn.
; RUN: %pass(guard-stack-atomics) %s | FileCheck %s
; RUN: %pass(guard-stack-atomics;opt-level=0) %s | FileCheck %s --check-prefix=O0
; RUN: for arch in sm_90 sm_100; do %ptx $arch %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PTX --implicit-check-not='{{trap|warning}}' || exit 1; done

; CHECK-LABEL: @anywhere(
; CHECK-NEXT: call i1 @llvm.nvvm.isspacep.local(ptr %p)
; CHECK: [[LOCAL:%.*]] = atomicrmw add ptr addrspace(5)
; CHECK: %old = atomicrmw add ptr {{%.*}}, i32 1 syncscope("device") monotonic
; CHECK: phi i32 [ [[LOCAL]], {{.*}} ], [ %old,
define internal i32 @anywhere(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 syncscope("device") monotonic
  ret i32 %old
}

; CHECK-LABEL: @never_local(
; CHECK-NEXT: store atomic
; O0-LABEL: @never_local(
; O0-NEXT: call i1 @llvm.nvvm.isspacep.local(ptr %p)
define internal void @never_local(ptr %p, i32 %value) {
  store atomic i32 %value, ptr %p release, align 4
  ret void
}

; PTX-LABEL: .entry k(
; PTX: st.release.sys
define ptx_kernel void @k(ptr %out) {
  %slots = alloca [2 x i32]
  %second = getelementptr i32, ptr %slots, i32 1
  store i32 41, ptr %second
  call i32 @anywhere(ptr %second)
  %value = load i32, ptr %second
  call void @never_local(ptr %out, i32 %value)
  ret void
}
