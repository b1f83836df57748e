; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Field offsets and strides of structs holding i128 and i256 follow the LLVM 22 layout, where i256 is 32-byte aligned.
; THREADS: 1
; EXPECT: 00000005 00000019 00000009 00000021
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %a = getelementptr { i64, i128 }, ptr %in, i32 0, i32 1
  %r0 = load i32, ptr %a, align 4
  store i32 %r0, ptr %out, align 4
  %b = getelementptr { i64, i128 }, ptr %in, i32 %v3
  %r1 = load i32, ptr %b, align 4
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %c = getelementptr { i8, i256 }, ptr %in, i32 0, i32 1
  %r2 = load i32, ptr %c, align 4
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %d = getelementptr { i8, i256 }, ptr %in, i32 %v2
  %r3 = load i32, ptr %d, align 4
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  ret void
}
