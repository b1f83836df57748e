; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Saturating add, subtract and shift, and multiply with overflow up to i128.
; THREADS: 1
; EXPECT: 7fffffff 00000000 80000000 00000000 0000007f 000effff 7fffffff 90000000 00000006 80000000 00000001 00000019 00000000 0000000a 00000000 00000001 00000000 c0000000 fffffffe bfffffff
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %q3 = zext i32 %v3 to i64
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %q9 = zext i32 %v9 to i64
  %in27 = getelementptr inbounds i32, ptr %in, i64 27
  %v28 = load i32, ptr %in27, align 4
  %zero = sub i32 %v1, 1
  %zero.i64 = zext i32 %zero to i64
  %zero.i8 = trunc i32 %zero to i8
  %zero.i16 = trunc i32 %zero to i16
  %zero.v2i16.0 = insertelement <2 x i16> zeroinitializer, i16 %zero.i16, i32 0
  %zero.v2i16 = shufflevector <2 x i16> %zero.v2i16.0, <2 x i16> zeroinitializer, <2 x i32> zeroinitializer
  %zero.i128 = zext i32 %zero to i128
  %a = add i32 %zero, 2147483645
  %n = add i64 %zero.i64, -9223372036854775806
  %b = add i8 %zero.i8, 100
  %p = add <2 x i16> %zero.v2i16, <i16 -536, i16 7>
  %w = add i128 %zero.i128, 18446744073709551621
  %m = add i128 %zero.i128, -4611686018427387904
  %r0 = call i32 @llvm.sadd.sat.i32(i32 %a, i32 %v9)
  store i32 %r0, ptr %out, align 4
  %r1 = call i64 @llvm.ssub.sat.i64(i64 %n, i64 %q9)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i64 %r1, ptr %out1, align 4
  %r3 = call i32 @llvm.usub.sat.i32(i32 %v3, i32 %v9)
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  %r4 = call i8 @llvm.sadd.sat.i8(i8 %b, i8 %b)
  %r4.wide = zext i8 %r4 to i32
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4.wide, ptr %out4, align 4
  %r5 = call <2 x i16> @llvm.uadd.sat.v2i16(<2 x i16> %p, <2 x i16> %p)
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store <2 x i16> %r5, ptr %out5, align 4
  %r6 = call i32 @llvm.sshl.sat.i32(i32 %v9, i32 %v28)
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6, ptr %out6, align 4
  %r7 = call i32 @llvm.ushl.sat.i32(i32 %v9, i32 %v28)
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store i32 %r7, ptr %out7, align 4
  %x = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %n, i64 %q3)
  %r8 = extractvalue { i64, i1 } %x, 0
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i64 %r8, ptr %out8, align 4
  %r10 = extractvalue { i64, i1 } %x, 1
  %r10.wide = zext i1 %r10 to i32
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store i32 %r10.wide, ptr %out10, align 4
  %y = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %w, i128 %w)
  %r11 = extractvalue { i128, i1 } %y, 0
  %out11 = getelementptr inbounds i32, ptr %out, i64 11
  store i128 %r11, ptr %out11, align 4
  %r15 = extractvalue { i128, i1 } %y, 1
  %r15.wide = zext i1 %r15 to i32
  %out15 = getelementptr inbounds i32, ptr %out, i64 15
  store i32 %r15.wide, ptr %out15, align 4
  %z = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %w, i128 %m)
  %r16 = extractvalue { i128, i1 } %z, 0
  %out16 = getelementptr inbounds i32, ptr %out, i64 16
  store i128 %r16, ptr %out16, align 4
  %r20 = extractvalue { i128, i1 } %z, 1
  %r20.wide = zext i1 %r20 to i32
  %out20 = getelementptr inbounds i32, ptr %out, i64 20
  store i32 %r20.wide, ptr %out20, align 4
  ret void
}

declare i32 @llvm.sadd.sat.i32(i32, i32)
declare i8 @llvm.sadd.sat.i8(i8, i8)
declare { i128, i1 } @llvm.smul.with.overflow.i128(i128, i128)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64)
declare i32 @llvm.sshl.sat.i32(i32, i32)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare <2 x i16> @llvm.uadd.sat.v2i16(<2 x i16>, <2 x i16>)
declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)
declare i32 @llvm.ushl.sat.i32(i32, i32)
declare i32 @llvm.usub.sat.i32(i32, i32)
