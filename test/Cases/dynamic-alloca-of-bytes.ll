; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A dynamic alloca of bytes has more than one.
; THREADS: 1
; EXPECT: 00000007
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %stack = call ptr @llvm.stacksave()
  %index = urem i32 %one, 3
  %count = add i32 %index, 1
  %array = alloca i8, i32 %count
  store i8 7, ptr %array
  %last = getelementptr i8, ptr %array, i32 %index
  store i8 9, ptr %last
  %first = load i8, ptr %array
  call void @llvm.stackrestore(ptr %stack)
  %out0 = getelementptr i32, ptr %out, i32 0
  store i8 %first, ptr %out0, align 4
  ret void
}
