; libNVVM must not get an alloca that is only cast to local memory and back.

; RUN: for level in -O0 -O3; do nvvmify compile %s --arch=sm_90 $level --emit=llvm -o - \
; RUN:   | FileCheck %s || exit 1; done

; CHECK-LABEL: @k(
; CHECK-NOT:     addrspacecast
; CHECK:         ret void
define ptx_kernel void @k() {
  %nothing = alloca [2 x {}], addrspace(5)
  %generic = addrspacecast ptr addrspace(5) %nothing to ptr
  store {} zeroinitializer, ptr %generic
  ret void
}
