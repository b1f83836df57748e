; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: i1 division, half to i128, a vector of saturating shifts, and an empty byval argument.
; THREADS: 1
; EXPECT: 00000001 fffff800 ffffffff ffffffff ffffffff 80000000 ffffffff
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr byval({}) %empty) noinline {
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %true = trunc i32 %one to i1
  %quotient = udiv i1 %true, %true
  %remainder = urem i1 %true, %true
  %both = xor i1 %quotient, %remainder
  %word = zext i1 %both to i32
  %out0 = getelementptr i32, ptr %out, i32 0
  store i32 %word, ptr %out0, align 4
  %h = sitofp i32 %one to half
  %big = fmul half %h, -2048.0
  %wide = call i128 @llvm.fptosi.sat(half %big)
  %out1 = getelementptr i32, ptr %out, i32 1
  store i128 %wide, ptr %out1, align 4
  %lanes = load <2 x i32>, ptr %in
  %shifted = call <2 x i32> @llvm.ushl.sat(<2 x i32> %lanes, <2 x i32> splat (i32 31))
  %out5 = getelementptr i32, ptr %out, i32 5
  store <2 x i32> %shifted, ptr %out5, align 4
  %empty = alloca {}
  call void @f(ptr byval({}) %empty)
  ret void
}
