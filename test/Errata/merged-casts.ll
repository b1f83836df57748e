; The result does not come from the argument.

; RUN: %show-ptx sm_90 %s
; FAULT: .func
; FAULT-NOT: cvta
; FAULT: ret;

define ptr addrspace(3) @f(ptr addrspace(1) %p) {
  %shared = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  ret ptr addrspace(3) %shared
}
