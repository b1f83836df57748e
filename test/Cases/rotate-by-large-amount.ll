; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A 64-bit funnel shift takes its amount modulo 64.
; THREADS: 1
; EXPECT: f0123456 789abcde 9abcdef0 12345678 f0123456 789abcde
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %wide = zext i32 %one to i64
  %x = add i64 %wide, 81985529216486894
  %far = add i64 %wide, 99
  %near = add i64 %wide, 131
  %right = call i64 @llvm.fshr(i64 %x, i64 %x, i64 %far)
  %left = call i64 @llvm.fshl(i64 %x, i64 %wide, i64 %near)
  %out0 = getelementptr i32, ptr %out, i32 0
  store i64 %right, ptr %out0, align 4
  %out2 = getelementptr i32, ptr %out, i32 2
  store i64 %left, ptr %out2, align 4
  %fixed = call i64 @llvm.fshr(i64 %x, i64 %x, i64 100)
  %out4 = getelementptr i32, ptr %out, i32 4
  store i64 %fixed, ptr %out4, align 4
  ret void
}
