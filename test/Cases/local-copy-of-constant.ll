; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A pointer to local memory reads the copy of a constant that is there.
; THREADS: 1
; EXPECT: 0000000b
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@table = constant [4 x i32] [i32 10, i32 11, i32 12, i32 13], align 16

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %copy = alloca [4 x i32], align 16, addrspace(5)
  call void @llvm.memcpy(ptr addrspace(5) align 16 %copy, ptr align 16 @table, i64 16, i1 false)
  %second = getelementptr i32, ptr addrspace(5) %copy, i32 %one
  %word = load i32, ptr addrspace(5) %second
  %out0 = getelementptr i32, ptr %out, i32 0
  store i32 %word, ptr %out0, align 4
  ret void
}
