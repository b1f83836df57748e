; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A NaN that the code selects in place of a bad root keeps its bits.
; THREADS: 1
; EXPECT: 7fc10000 00000000 7ff82000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %x = sitofp i32 %one to float
  %negative = fmul float %x, -1.0
  %root = call float @llvm.sqrt(float %negative)
  %bad = fcmp uno float %root, %root
  %result = select i1 %bad, float 0x7FF8200000000000, float %root
  %out0 = getelementptr i32, ptr %out, i32 0
  store float %result, ptr %out0, align 4
  %wide = fpext float %negative to double
  %wide.root = call double @llvm.sqrt(double %wide)
  %wide.bad = fcmp uno double %wide.root, %wide.root
  %wide.result = select i1 %wide.bad, double 0x7FF8200000000000, double %wide.root
  %out1 = getelementptr i32, ptr %out, i32 1
  store double %wide.result, ptr %out1, align 4
  ret void
}
