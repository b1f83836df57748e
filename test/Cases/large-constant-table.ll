; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Immutable generic-space tables totalling 96 KiB, more than the 64 KiB constant bank, are indexed at run time.
; THREADS: 1
; EXPECT: 0000006f 000000de 00000005
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@first = internal constant <{ [12287 x i32], i32 }> <{ [12287 x i32] zeroinitializer, i32 111 }>, align 4
@second = internal constant <{ i32, [12286 x i32], i32 }> <{ i32 5, [12286 x i32] zeroinitializer, i32 222 }>, align 4

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %i = add i32 %zero, 12287
  %a = getelementptr i32, ptr @first, i32 %i
  %r0 = load i32, ptr %a, align 4
  store i32 %r0, ptr %out, align 4
  %b = getelementptr i32, ptr @second, i32 %i
  %r1 = load i32, ptr %b, align 4
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %c = getelementptr i32, ptr @second, i32 %zero
  %r2 = load i32, ptr %c, align 4
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  ret void
}
