; RUN: %pass(relax-cuda-atomics) %s | FileCheck %s --check-prefixes=CHECK,DEFAULT
; RUN: %pass(relax-cuda-atomics;relaxed-atomics) %s | FileCheck %s --check-prefixes=CHECK,RELAXED

; CHECK-LABEL: @_ZL12__iAtomicAddPii(
; CHECK-NEXT: atomicrmw add ptr %p, i32 1 syncscope("device") monotonic
define void @_ZL12__iAtomicAddPii(ptr %p) {
  atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}

; CHECK-LABEL: @users_own(
; DEFAULT-NEXT: cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst
; RELAXED-NEXT: cmpxchg ptr %p, i32 0, i32 1 syncscope("device") monotonic monotonic
; CHECK-NEXT: atomicrmw add ptr %p, i32 1 acq_rel
; CHECK-NEXT: atomicrmw add ptr %p, i32 1 syncscope("block") seq_cst
; CHECK-NEXT: store atomic i32 0, ptr %p seq_cst
; CHECK-NEXT: fence seq_cst
define void @users_own(ptr %p) {
  cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst
  atomicrmw add ptr %p, i32 1 acq_rel
  atomicrmw add ptr %p, i32 1 syncscope("block") seq_cst
  store atomic i32 0, ptr %p seq_cst, align 4
  fence seq_cst
  ret void
}
