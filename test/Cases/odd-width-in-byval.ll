; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: An unaligned i96 and an i256 are read from a byval argument.
; THREADS: 1
; EXPECT: 00000009 0000000a 0000000b 00000001 00000002 00000003 00000004 00000005 00000006 00000007 00000008
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal void @inner(ptr %out, ptr byval([48 x i8]) align 32 %copy) {
  %at = getelementptr i8, ptr %copy, i64 32
  %value = load i96, ptr %at, align 1
  store i96 %value, ptr %out, align 1
  %wide = load i256, ptr %copy, align 32
  %after = getelementptr i8, ptr %out, i64 12
  store i256 %wide, ptr %after, align 4
  ret void
}

define internal void @outer(ptr noalias %out, ptr %in) noinline {
  call void @inner(ptr %out, ptr byval([48 x i8]) align 32 %in)
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  call void @outer(ptr %out, ptr %in)
  ret void
}
