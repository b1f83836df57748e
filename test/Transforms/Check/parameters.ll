; RUN: not nvvmify check --arch=sm_90 %s 2>&1 | FileCheck %s

; CHECK: error: in function 'k': a kernel can't store to its parameters, address space 101
define ptx_kernel void @k(ptr addrspace(101) %p) {
  store i32 1, ptr addrspace(101) %p
  ret void
}
