; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: half values reach a function that is not inlined, and come back, alone, in pairs and in structs.
; THREADS: 1
; EXPECT: 00003c00 42003c00 00004000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define half @f(ptr %out, half %h, <2 x half> %pair, { i8, half } %s) noinline {
  store half %h, ptr %out
  %out1 = getelementptr i32, ptr %out, i32 1
  store <2 x half> %pair, ptr %out1, align 4
  %member = extractvalue { i8, half } %s, 1
  %twice = fadd half %member, %member
  ret half %twice
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %h = uitofp i32 %one to half
  %pair = insertelement <2 x half> <half 0.0, half 3.0>, half %h, i32 0
  %s = insertvalue { i8, half } { i8 1, half 0.0 }, half %h, 1
  %r = call half @f(ptr %out, half %h, <2 x half> %pair, { i8, half } %s)
  %out2 = getelementptr i32, ptr %out, i32 2
  store half %r, ptr %out2, align 4
  ret void
}
