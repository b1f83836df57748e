; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: smax, smin, umax, umin, abs, scmp and ucmp on scalars and vectors whose signed and unsigned orders differ.
; THREADS: 1
; EXPECT: 00000003 fffffffb 00000000 ffffff00 03ff7f01 80000000 00000000 00000100 000000ff 00000001 00000003 ffffffff 00000001 00000000 ffffffff
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %q3 = zext i32 %v3 to i64
  %zero = sub i32 %v1, 1
  %zero.i64 = zext i32 %zero to i64
  %zero.i8 = trunc i32 %zero to i8
  %zero.v4i8.0 = insertelement <4 x i8> zeroinitializer, i8 %zero.i8, i32 0
  %zero.v4i8 = shufflevector <4 x i8> %zero.v4i8.0, <4 x i8> zeroinitializer, <4 x i32> zeroinitializer
  %a = add i32 %zero, -5
  %m = add i32 %zero, -2147483648
  %w = add i64 %zero.i64, -1099511627776
  %p = add <4 x i8> %zero.v4i8, <i8 -128, i8 127, i8 -1, i8 3>
  %q = add <4 x i8> %zero.v4i8, <i8 1, i8 -2, i8 -1, i8 4>
  %r0 = call i32 @llvm.smax.i32(i32 %a, i32 %v3)
  store i32 %r0, ptr %out, align 4
  %r1 = call i32 @llvm.umax.i32(i32 %a, i32 %v3)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %r2 = call i64 @llvm.smin.i64(i64 %w, i64 %q3)
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i64 %r2, ptr %out2, align 4
  %r4 = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %p, <4 x i8> %q)
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store <4 x i8> %r4, ptr %out4, align 4
  %r5 = call i32 @llvm.abs.i32(i32 %m, i1 false)
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5, ptr %out5, align 4
  %r6 = call i64 @llvm.abs.i64(i64 %w, i1 true)
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i64 %r6, ptr %out6, align 4
  %r8 = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %v3)
  %r8.wide = zext i8 %r8 to i32
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i32 %r8.wide, ptr %out8, align 4
  %r9 = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %v3)
  %r9.wide = zext i8 %r9 to i32
  %out9 = getelementptr inbounds i32, ptr %out, i64 9
  store i32 %r9.wide, ptr %out9, align 4
  %r10 = call i2 @llvm.scmp.i2.i64(i64 %w, i64 %q3)
  %r10.wide = zext i2 %r10 to i32
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store i32 %r10.wide, ptr %out10, align 4
  %r11 = call <4 x i32> @llvm.scmp.v4i32.v4i8(<4 x i8> %p, <4 x i8> %q)
  %out11 = getelementptr inbounds i32, ptr %out, i64 11
  store <4 x i32> %r11, ptr %out11, align 4
  ret void
}

declare i32 @llvm.abs.i32(i32, i1)
declare i64 @llvm.abs.i64(i64, i1)
declare i2 @llvm.scmp.i2.i64(i64, i64)
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare <4 x i32> @llvm.scmp.v4i32.v4i8(<4 x i8>, <4 x i8>)
declare i32 @llvm.smax.i32(i32, i32)
declare i64 @llvm.smin.i64(i64, i64)
declare i8 @llvm.ucmp.i8.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)
declare <4 x i8> @llvm.umin.v4i8(<4 x i8>, <4 x i8>)
