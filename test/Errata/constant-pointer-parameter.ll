; The parameter is marked as a pointer to constant memory, and ptxas then allows no conversion.

; RUN: %show-cubin sm_100 %s
; FAULT: cannot use cvta.const

define ptx_kernel void @k(ptr %out, ptr addrspace(4) %table) {
  %generic = addrspacecast ptr addrspace(4) %table to ptr
  store ptr %generic, ptr %out
  ret void
}
