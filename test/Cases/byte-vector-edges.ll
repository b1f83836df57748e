; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A pair of bytes as an argument, and 24 bytes regrouped as 24-bit elements.
; THREADS: 1
; EXPECT: 00006261 00000000 00000000 00000000 64636261 68676665 6c6b6a69 706f6e6d 74737271 78777675
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@bytes = global [24 x i8] c"abcdefghijklmnopqrstuvwx", align 32

define void @f(ptr %out, <2 x i8> %pair) noinline {
  store <2 x i8> %pair, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %pair = load <2 x i8>, ptr @bytes
  call void @f(ptr %out, <2 x i8> %pair)
  %all = load <24 x i8>, ptr @bytes, align 16
  %regrouped = bitcast <24 x i8> %all to <8 x i24>
  %out4 = getelementptr i32, ptr %out, i32 4
  store <8 x i24> %regrouped, ptr %out4, align 4
  ret void
}
