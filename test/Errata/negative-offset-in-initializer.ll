; The address is printed as "array+-4".

; RUN: %show-cubin sm_90 %s
; RUN: %show-cubin sm_100 %s
; FAULT: Parsing error near '-'

@array = addrspace(1) global [4 x i32] zeroinitializer
@before = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @array, i64 -4)

define ptx_kernel void @k() {
  ret void
}
