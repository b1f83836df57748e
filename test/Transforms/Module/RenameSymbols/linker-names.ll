; ptxas has symbols of these names. It crashes on such a kernel, and loses such a variable.

; RUN: nvvmify compile %s --arch=sm_90 -o - | llvm-nm - | FileCheck %s
; CHECK-DAG: _$__UDT_END
; CHECK-DAG: _$__UFT{{$}}

@__UDT_END = addrspace(1) global i32 1

define ptx_kernel void @__UFT() {
  store i32 2, ptr addrspace(1) @__UDT_END
  ret void
}
