; RUN: %pass(lower-address-spaces) %s | FileCheck %s
; RUN: %{both-readers}

; libNVVM would use the pointer as a generic one.
; CHECK-LABEL: @cluster(
; CHECK: call i64 asm "cvta.shared::cluster.u64 $0, $1;"
; PTX-LABEL: cluster(
; PTX: cvta.shared::cluster.u64 [[GENERIC:%rd[0-9]+]],
; PTX: ld.{{[ub]}}32 %r{{[0-9]+}}, [[[GENERIC]]];
define i32 @cluster(ptr addrspace(7) %p) {
  %r = load i32, ptr addrspace(7) %p
  ret i32 %r
}

; PTX-LABEL: to_cluster(
; PTX: cvta.to.shared::cluster.u64
define ptr addrspace(7) @to_cluster(ptr %p) {
  %r = addrspacecast ptr %p to ptr addrspace(7)
  ret ptr addrspace(7) %r
}

; PTX-LABEL: own_block(
; PTX-NOT: cvta
; PTX: ret;
define ptr addrspace(7) @own_block(ptr addrspace(3) %p) {
  %r = addrspacecast ptr addrspace(3) %p to ptr addrspace(7)
  ret ptr addrspace(7) %r
}

; libNVVM would print invalid PTX.
; PTX-LABEL: between(
; PTX: cvta.global.u64
; PTX: cvta.to.shared.u64
define ptr addrspace(3) @between(ptr addrspace(1) %p) {
  %r = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  ret ptr addrspace(3) %r
}

; PTX-LABEL: .entry parameter(
; PTX: ld.param.{{[ub]}}32
define ptx_kernel void @parameter(ptr byval(i32) "nvvm.grid_constant" %p, ptr %out) {
  %direct = addrspacecast ptr %p to ptr addrspace(101)
  %value = load i32, ptr addrspace(101) %direct
  store i32 %value, ptr %out
  ret void
}
