; The runtime of OpenCL allocates local memory for just those parameters that say they need it.

; RUN: %show-ptx sm_90 %s
; FAULT: .u64 {{(.ptr .global .align 4 )?}}k_param_1
; RIGHT: .ptr .global .align 4 k_param_0
; RIGHT-NEXT: .ptr .shared .align 4 k_param_1
; RIGHT-NEXT: .ptr .const .align 4 k_param_2

define ptx_kernel void @k(ptr addrspace(1) align 4 %out, ptr addrspace(3) align 4 %tile,
                          ptr addrspace(4) align 4 %table) !kernel_arg_addr_space !0 {
  %x = load i32, ptr addrspace(3) %tile
  %y = load i32, ptr addrspace(4) %table
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

!0 = !{i32 1, i32 3, i32 2}
