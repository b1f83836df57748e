; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A computed half or bfloat is stored byte by byte.
; THREADS: 1
; EXPECT: 0064d300 00449a00 0068d300 0064d300 00003c00
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %n = add i32 %one, 1234
  %h = sitofp i32 %n to half
  %b = uitofp i32 %n to bfloat
  %sum = fadd half %h, %h
  %at1 = getelementptr i8, ptr %out, i32 1
  store volatile half %h, ptr %at1, align 1
  %at5 = getelementptr i8, ptr %out, i32 5
  store volatile bfloat %b, ptr %at5, align 1
  %at9 = getelementptr i8, ptr %out, i32 9
  store volatile half %sum, ptr %at9, align 1
  %cell = getelementptr i8, ptr %out, i32 16
  store half %h, ptr %cell
  %old = atomicrmw fadd ptr %cell, half %h monotonic
  store half 1.0, ptr %cell
  %at13 = getelementptr i8, ptr %out, i32 13
  store volatile half %old, ptr %at13, align 1
  ret void
}
