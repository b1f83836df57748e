; libNVVM drops the initializer of a shared variable, or refuses it.
; RUN: %pass(initialize-shared) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK: @zeros = internal addrspace(3) global [100 x i32] undef
; CHECK: @bytes = internal addrspace(3) global [3 x i8] undef
; CHECK: @bytes_initial = internal addrspace(1) constant [3 x i8] c"abc"
@zeros = internal addrspace(3) global [100 x i32] zeroinitializer, align 4
@bytes = internal addrspace(3) constant [3 x i8] c"abc"
@plain = internal addrspace(3) global i32 undef

define internal void @leak(ptr %out) noinline {
  store volatile ptr addrspace(3) @bytes, ptr %out
  ret void
}

; CHECK-LABEL: @uses(
; CHECK: store i32 0, ptr addrspace(3)
; CHECK: icmp ult i32 {{%.*}}, 100
; CHECK: load i8, ptr addrspace(1)
; CHECK: icmp ult i32 {{%.*}}, 3
; CHECK: call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
; CHECK-NEXT: call void @leak(
; PTX-LABEL: .entry uses(
; PTX: st.shared.{{[ub]}}32
; PTX: st.shared.{{[ub]}}8
; PTX: bar.sync 0;
define ptx_kernel void @uses(ptr %out) {
  call void @leak(ptr %out)
  store volatile ptr addrspace(3) @zeros, ptr %out
  ret void
}

; CHECK-LABEL: @does_not(
; CHECK-NEXT: store volatile
; PTX-LABEL: .entry does_not(
; PTX-NOT: bar.sync
define ptx_kernel void @does_not() {
  store volatile i32 1, ptr addrspace(3) @plain
  ret void
}
