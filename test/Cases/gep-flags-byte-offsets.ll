; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Byte-offset getelementptr with nuw and nusw, negative and narrow indices, ptrmask and ptrtoaddr.
; THREADS: 1
; EXPECT: 0000000b 00000009 00000010 0000002c 00000021 0000001c
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@row = internal constant [4 x i32] [i32 11, i32 22, i32 33, i32 44], align 16

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %in7 = getelementptr inbounds i32, ptr %in, i64 7
  %v8 = load i32, ptr %in7, align 4
  %q8 = zext i32 %v8 to i64
  %in39 = getelementptr inbounds i32, ptr %in, i64 39
  %v40 = load i32, ptr %in39, align 4
  %q40 = zext i32 %v40 to i64
  %zero = sub i32 %v1, 1
  %zero.i8 = trunc i32 %zero to i8
  %back = add i8 %zero.i8, -8
  %a = getelementptr inbounds nuw i8, ptr %in, i64 %q40
  %r0 = load i32, ptr %a, align 4
  store i32 %r0, ptr %out, align 4
  %b = getelementptr nusw i8, ptr %a, i8 %back
  %r1 = load i32, ptr %b, align 4
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %c = getelementptr nuw [12 x i8], ptr %in, i32 %v5
  %r2 = load i32, ptr %c, align 4
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %d = getelementptr inbounds i8, ptr getelementptr inbounds nuw (i8, ptr @row, i64 4), i64 %q8
  %r3 = load i32, ptr %d, align 4
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  %e = call ptr @llvm.ptrmask.p0.i64(ptr %d, i64 -8)
  %r4 = load i32, ptr %e, align 4
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4, ptr %out4, align 4
  %x = ptrtoaddr ptr %c to i64
  %y = ptrtoaddr ptr %b to i64
  %r5 = sub nuw i64 %x, %y
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i64 %r5, ptr %out5, align 4
  ret void
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
