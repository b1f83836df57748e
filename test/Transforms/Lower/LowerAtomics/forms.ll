; RUN: %pass(lower-atomics) %s | FileCheck %s
; RUN: %{both-readers}

; This is all that libNVVM gives, whatever it is asked for.
; CHECK-LABEL: @native(
; CHECK-NEXT: atomicrmw umax ptr %p, i64 1 syncscope("device") monotonic
define i64 @native(ptr %p) {
  %r = atomicrmw umax ptr %p, i64 1 syncscope("device") monotonic
  ret i64 %r
}

; CHECK-LABEL: @failure_ordering(
; CHECK: asm sideeffect "atom.acq_rel.gpu.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"
; PTX-LABEL: failure_ordering(
; PTX: atom.acq_rel.gpu.cas.b32
define {i32, i1} @failure_ordering(ptr %p) {
  %r = cmpxchg weak ptr %p, i32 0, i32 1 syncscope("device") release acquire
  ret {i32, i1} %r
}

; CHECK-LABEL: @byte(
; CHECK: [[OFFSET:%.*]] = and i32 {{%.*}}, 3
; CHECK: shl i32 [[OFFSET]], 3
; CHECK: atomic.retry:
; CHECK: cmpxchg ptr {{.*}}, i32 {{.*}} syncscope("device") monotonic monotonic, align 4
; CHECK: br i1 {{%.*}}, label %atomic.end, label %atomic.retry
define i8 @byte(ptr %p) {
  %r = atomicrmw add ptr %p, i8 1 syncscope("device") monotonic
  ret i8 %r
}

; PTX's atom faults on the stack.
; CHECK-LABEL: @stack(
; CHECK-NOT: atom
; CHECK: ret
; PTX-LABEL: stack(
; PTX-NOT: atom.
; PTX: ret;
define i32 @stack(i32 %i) {
  %slots = alloca [8 x i32]
  store [8 x i32] zeroinitializer, ptr %slots
  %p = getelementptr i32, ptr %slots, i32 %i
  atomicrmw add ptr %p, i32 1 acq_rel
  %r = load atomic i32, ptr %slots acquire, align 4
  ret i32 %r
}

; PTX-LABEL: cluster(
; PTX: atom.release.cluster.shared::cluster.add.u32
define void @cluster(ptr addrspace(7) %p) {
  atomicrmw add ptr addrspace(7) %p, i32 1 syncscope("cluster") release
  ret void
}

; Plain accesses stay on their side, even of a fence that is no instruction.
; PTX-LABEL: signal_fence(
; PTX: st.{{[ub]}}32
; PTX-NOT: fence
; PTX: st.{{[ub]}}32
define void @signal_fence(ptr %p) {
  store i32 1, ptr %p
  fence syncscope("singlethread") seq_cst
  store i32 2, ptr %p
  ret void
}

; PTX-LABEL: .entry publish(
; PTX: st.global.{{[ub]}}32
; PTX: st.release.sys.global.b32
; PTX: ld.acquire.sys.global.b32
; PTX: ld.global.{{[ub]}}32
define ptx_kernel void @publish(ptr noalias %flag, ptr %data) {
  store i32 1, ptr %data
  store atomic i32 1, ptr %flag release, align 4
  load atomic i32, ptr %flag acquire, align 4
  %again = load i32, ptr %data
  store i32 %again, ptr %flag
  ret void
}
