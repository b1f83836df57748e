; The x86 back end rounds twice from an integer to a bfloat, so lli gets the original wrong.
; RUN: nvvmify-fuzz interpret %s | FileCheck %s --check-prefix=EXPECT --match-full-lines
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: bfloat arithmetic, comparison and conversions, including sources that round wrongly if taken through float first.
; THREADS: 1
; EXPECT: 0000c29a 00003ff1 0000c07d 0000c020 0000bf4f 00003fa1 00000001 00000003 00000000 bff42000 00003f82 00003f81 00004e81
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %zero.i16 = trunc i32 %zero to i16
  %zero.i8 = trunc i32 %zero to i8
  %zero.i64 = zext i32 %zero to i64
  %a.bits = add i16 %zero.i16, 16457
  %a = bitcast i16 %a.bits to bfloat ; 3.140625
  %b.bits = add i16 %zero.i16, -16479
  %b = bitcast i16 %b.bits to bfloat ; -1.2578125
  %s = add i8 %zero.i8, -77
  %w = add i32 %zero, 1077936129
  %d.bits = add i64 %zero.i64, 4607200010986065920
  %d = bitcast i64 %d.bits to double ; 1.0039062500009095
  %t.bits = add i32 %zero, 1065451520
  %t = bitcast i32 %t.bits to float ; 1.01171875
  %r0 = sitofp i8 %s to bfloat
  %r0.bits = bitcast bfloat %r0 to i16
  %r0.wide = zext i16 %r0.bits to i32
  store i32 %r0.wide, ptr %out, align 4
  %r1 = fadd bfloat %a, %b
  %r1.bits = bitcast bfloat %r1 to i16
  %r1.wide = zext i16 %r1.bits to i32
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1.wide, ptr %out1, align 4
  %r2 = fmul bfloat %a, %b
  %r2.bits = bitcast bfloat %r2 to i16
  %r2.wide = zext i16 %r2.bits to i32
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2.wide, ptr %out2, align 4
  %r3 = fdiv bfloat %a, %b
  %r3.bits = bitcast bfloat %r3 to i16
  %r3.wide = zext i16 %r3.bits to i32
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3.wide, ptr %out3, align 4
  %r4 = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %a)
  %r4.bits = bitcast bfloat %r4 to i16
  %r4.wide = zext i16 %r4.bits to i32
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4.wide, ptr %out4, align 4
  %r5 = call bfloat @llvm.fabs.bf16(bfloat %b)
  %r5.bits = bitcast bfloat %r5 to i16
  %r5.wide = zext i16 %r5.bits to i32
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5.wide, ptr %out5, align 4
  %r6 = fcmp olt bfloat %b, %a
  %r6.wide = zext i1 %r6 to i32
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6.wide, ptr %out6, align 4
  %r7 = fptosi bfloat %a to i32
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store i32 %r7, ptr %out7, align 4
  %r8 = fpext bfloat %b to double
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store double %r8, ptr %out8, align 4
  %r10 = fptrunc float %t to bfloat
  %r10.bits = bitcast bfloat %r10 to i16
  %r10.wide = zext i16 %r10.bits to i32
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store i32 %r10.wide, ptr %out10, align 4
  %r11 = fptrunc double %d to bfloat
  %r11.bits = bitcast bfloat %r11 to i16
  %r11.wide = zext i16 %r11.bits to i32
  %out11 = getelementptr inbounds i32, ptr %out, i64 11
  store i32 %r11.wide, ptr %out11, align 4
  %r12 = uitofp i32 %w to bfloat
  %r12.bits = bitcast bfloat %r12 to i16
  %r12.wide = zext i16 %r12.bits to i32
  %out12 = getelementptr inbounds i32, ptr %out, i64 12
  store i32 %r12.wide, ptr %out12, align 4
  ret void
}

declare bfloat @llvm.fabs.bf16(bfloat)
declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
