; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: An unaligned i96 is read from a byval argument.
; THREADS: 1
; EXPECT: 00000009 0000000a 0000000b
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal void @inner(ptr %out, ptr byval([48 x i8]) align 32 %copy) {
  %at = getelementptr i8, ptr %copy, i64 32
  %value = load i96, ptr %at, align 1
  store i96 %value, ptr %out, align 1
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
