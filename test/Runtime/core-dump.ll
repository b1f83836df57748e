; REQUIRES: gpu
; RUN: rm -f %t.core
; RUN: not timeout 60 nvvmify run %s --core-dump=%t.core 2>&1 | FileCheck %s
; RUN: head -c 4 %t.core | grep -a ELF
; RUN: rm %t.core
; CHECK:      error: cannot finish the GPU's work:
; CHECK-NEXT:   hint: a kernel faulted

define ptx_kernel void @fault() {
  call void @llvm.trap()
  unreachable
}
