; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: fshl and fshr from i8 to i128 with shift amounts of zero, the width and more than the width.
; THREADS: 1
; EXPECT: bcdef012 89abcdef 01234567 78091a2b 00000000 43210000 00000005 00000000 0000009c 6789abcd 88012345 44556677 ef112233
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %q5 = zext i32 %v5 to i64
  %in11 = getelementptr inbounds i32, ptr %in, i64 11
  %v12 = load i32, ptr %in11, align 4
  %in31 = getelementptr inbounds i32, ptr %in, i64 31
  %v32 = load i32, ptr %in31, align 4
  %in36 = getelementptr inbounds i32, ptr %in, i64 36
  %v37 = load i32, ptr %in36, align 4
  %in43 = getelementptr inbounds i32, ptr %in, i64 43
  %v44 = load i32, ptr %in43, align 4
  %q44 = zext i32 %v44 to i64
  %in63 = getelementptr inbounds i32, ptr %in, i64 63
  %v64 = load i32, ptr %in63, align 4
  %q64 = zext i32 %v64 to i64
  %zero = sub i32 %v1, 1
  %zero.i64 = zext i32 %zero to i64
  %zero.i8 = trunc i32 %zero to i8
  %zero.i128 = zext i32 %zero to i128
  %a = add i32 %zero, -1985229329
  %b = add i32 %zero, 19088743
  %c = add i64 %zero.i64, -81985529216486896
  %e = add i8 %zero.i8, -109
  %s = add i8 %zero.i8, 11
  %w = add i128 %zero.i128, 1512366075204170930202202441626580872
  %t = add i128 %zero.i128, 200
  %r0 = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %v12)
  store i32 %r0, ptr %out, align 4
  %r1 = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %v32)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %r2 = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %zero)
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %r3 = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %v37)
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  %r4 = call i64 @llvm.fshl.i64(i64 %c, i64 %q5, i64 %q44)
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i64 %r4, ptr %out4, align 4
  %r6 = call i64 @llvm.fshr.i64(i64 %c, i64 %q5, i64 %q64)
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i64 %r6, ptr %out6, align 4
  %r8 = call i8 @llvm.fshl.i8(i8 %e, i8 %e, i8 %s)
  %r8.wide = zext i8 %r8 to i32
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i32 %r8.wide, ptr %out8, align 4
  %r9 = call i128 @llvm.fshr.i128(i128 %w, i128 %w, i128 %t)
  %out9 = getelementptr inbounds i32, ptr %out, i64 9
  store i128 %r9, ptr %out9, align 4
  ret void
}

declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i64 @llvm.fshl.i64(i64, i64, i64)
declare i8 @llvm.fshl.i8(i8, i8, i8)
declare i128 @llvm.fshr.i128(i128, i128, i128)
declare i32 @llvm.fshr.i32(i32, i32, i32)
declare i64 @llvm.fshr.i64(i64, i64, i64)
