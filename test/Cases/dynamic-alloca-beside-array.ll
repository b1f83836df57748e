; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A dynamic alloca is not mistaken for a small array that fits in registers.
; THREADS: 1
; EXPECT: 00000014
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %pair = alloca [2 x i32]
  store i32 10, ptr %pair
  %second = getelementptr i32, ptr %pair, i32 1
  store i32 20, ptr %second
  %picked.at = getelementptr i32, ptr %pair, i32 %one
  %picked = load i32, ptr %picked.at
  %count = add i32 %one, 1
  %array = alloca i32, i32 %count
  store i32 %picked, ptr %array
  %last = getelementptr i32, ptr %array, i32 %one
  store i32 %count, ptr %last
  %first = load i32, ptr %array
  %out0 = getelementptr i32, ptr %out, i32 0
  store i32 %first, ptr %out0, align 4
  ret void
}
