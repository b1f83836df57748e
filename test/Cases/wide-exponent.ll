; LLVM's host back end cuts the exponent too, so the original is interpreted.
; RUN: nvvmify-fuzz interpret %s | FileCheck %s --check-prefix=EXPECT --match-full-lines
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: ldexp with a constant exponent beyond 32 bits.
; THREADS: 1
; EXPECT: 80000000 7f800000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %tiny = call float @llvm.ldexp(float -1.25, i64 -9223372036854775807)
  %huge = call float @llvm.ldexp(float 3.0, i64 4294967296)
  %out0 = getelementptr i32, ptr %out, i32 0
  store float %tiny, ptr %out0, align 4
  %out1 = getelementptr i32, ptr %out, i32 1
  store float %huge, ptr %out1, align 4
  ret void
}
