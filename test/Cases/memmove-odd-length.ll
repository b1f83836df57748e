; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: An aligned, overlapping memmove whose length is no multiple of the alignment, fixed and variable.
; THREADS: 1
; EXPECT: 00000001 00000001 00000002 00000003 00000004 00000005 00000007 00000008 00000009 00000009 0000000a 0000000b 0000000c 0000000d 0000000f 00000010
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  call void @llvm.memcpy(ptr align 4 %out, ptr align 4 %in, i64 64, i1 false)
  %first = getelementptr i32, ptr %out, i32 1
  call void @llvm.memmove(ptr align 4 %first, ptr align 4 %out, i64 19, i1 false)
  %length = add i32 %one, 18
  %from = getelementptr i32, ptr %out, i32 8
  %to = getelementptr i32, ptr %out, i32 9
  call void @llvm.memmove(ptr align 4 %to, ptr align 4 %from, i32 %length, i1 false)
  ret void
}
