; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A conversion to i1 truncates toward zero, as to any other integer.
; THREADS: 1
; EXPECT: 00000000 00000001 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %x = uitofp i32 %one to float
  %small = fmul float %x, 0.5
  %negative = fmul float %x, -1.5
  %a = fptoui float %small to i1
  %b = fptoui float %x to i1
  %c = call i1 @llvm.fptosi.sat(float %negative)
  %d = call i1 @llvm.fptosi.sat(float %x)
  %a.word = zext i1 %a to i32
  %out0 = getelementptr i32, ptr %out, i32 0
  store i32 %a.word, ptr %out0, align 4
  %b.word = zext i1 %b to i32
  %out1 = getelementptr i32, ptr %out, i32 1
  store i32 %b.word, ptr %out1, align 4
  %c.word = zext i1 %c to i32
  %out2 = getelementptr i32, ptr %out, i32 2
  store i32 %c.word, ptr %out2, align 4
  %d.word = zext i1 %d to i32
  %out3 = getelementptr i32, ptr %out, i32 3
  store i32 %d.word, ptr %out3, align 4
  ret void
}
