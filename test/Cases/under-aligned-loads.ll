; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Loads keep a low alignment, of a packed struct and from the copy of a constant.
; THREADS: 1
; EXPECT: 0000000b 0000000c 00030000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) constant [4 x i32] [i32 10, i32 11, i32 12, i32 13], align 16

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %copy = alloca [4 x i32], align 16
  call void @llvm.memcpy(ptr align 16 %copy, ptr addrspace(1) align 16 @table, i64 16, i1 false)
  %second = getelementptr i32, ptr %copy, i32 %one
  %wide = load i64, ptr %second, align 4
  %out0 = getelementptr i32, ptr %out, i32 0
  store i64 %wide, ptr %out0, align 4
  %at = getelementptr i32, ptr %in, i32 %one
  %packed = load <{ i16, <2 x i16> }>, ptr %at, align 1
  %pair = extractvalue <{ i16, <2 x i16> }> %packed, 1
  %out2 = getelementptr i32, ptr %out, i32 2
  store <2 x i16> %pair, ptr %out2, align 4
  ret void
}
