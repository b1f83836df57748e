; The module gets a variable of its own, apart from the real one.

; RUN: %show-ptx sm_90 %s
; RUN: %show-ptx sm_100 %s
; FAULT: {{^(\.visible |\.weak )?\.global .* elsewhere}}

@elsewhere = available_externally addrspace(1) global i32 1

define ptx_kernel void @k(i32 %x) {
  store i32 %x, ptr addrspace(1) @elsewhere
  ret void
}
