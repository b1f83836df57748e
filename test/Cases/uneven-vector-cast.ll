; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A constant cast between vectors whose element widths do not divide each other.
; THREADS: 1
; EXPECT: 041008ce 00f0017e 5c00000c
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %bytes = bitcast <8 x i13> <i13 2254, i13 128, i13 -127, i13 2, i13 15, i13 6, i13 -4096, i13 11> to <13 x i8>
  store <13 x i8> %bytes, ptr %out, align 4
  ret void
}
