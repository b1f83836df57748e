; The PTX is right, so only a GPU shows this.

; REQUIRES: gpu
; RUN: %show-gpu gpu %s
; FAULT: {{[1-9]}} failed

@words = internal addrspace(3) global [128 x i8] undef, align 16

define ptx_kernel void @k(ptr %out, ptr %in) {
  call void @llvm.memcpy(ptr addrspace(3) align 16 @words, ptr align 16 %in, i64 64, i1 true)
  %at = getelementptr i8, ptr addrspace(3) @words, i32 6
  %v = load i128, ptr addrspace(3) %at, align 2
  store i128 %v, ptr %out, align 8
  ret void
}
