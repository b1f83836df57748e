; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A caller keeps its stack across a callee with an over-aligned dynamic alloca.
; THREADS: 1
; EXPECT: 00000001 00000005 0000004d
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @leaf(ptr %out, i32 %count) noinline {
  %array = alloca i32, i32 %count, align 32
  store volatile i32 %count, ptr %array
  %value = load volatile i32, ptr %array
  store i32 %value, ptr %out
  ret void
}

define internal void @middle(ptr %out, i32 %count) noinline {
  call void @leaf(ptr %out, i32 %count)
  %out1 = getelementptr i32, ptr %out, i32 1
  store i32 5, ptr %out1, align 4
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %kept = alloca [4 x i32], align 4
  %slot = getelementptr i32, ptr %kept, i32 %one
  store volatile i32 77, ptr %slot
  call void @middle(ptr %out, i32 %one)
  %still = load volatile i32, ptr %slot
  %out2 = getelementptr i32, ptr %out, i32 2
  store i32 %still, ptr %out2, align 4
  ret void
}
