; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: half arithmetic, division, square root and conversions, with a subnormal result and an overflow to infinity.
; THREADS: 1
; EXPECT: 000041ae 0000bb8a 0000c93c 00003f17 0000bc00 00008266 00007c00 00003c01 0000ea60 00000000 51404380
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %zero.i16 = trunc i32 %zero to i16
  %zero.i64 = zext i32 %zero to i64
  %zero.v2i16.0 = insertelement <2 x i16> zeroinitializer, i16 %zero.i16, i32 0
  %zero.v2i16 = shufflevector <2 x i16> %zero.v2i16.0, <2 x i16> zeroinitializer, <2 x i32> zeroinitializer
  %a.bits = add i16 %zero.i16, 16968
  %a = bitcast i16 %a.bits to half ; 3.140625
  %b.bits = add i16 %zero.i16, -19251
  %b = bitcast i16 %b.bits to half ; -0.300048828125
  %tiny.bits = add i16 %zero.i16, 2048
  %tiny = bitcast i16 %tiny.bits to half ; 0.0001220703125
  %big.bits = add i16 %zero.i16, 31571
  %big = bitcast i16 %big.bits to half ; 60000.0
  %d.bits = add i64 %zero.i64, 4607184617823277056
  %d = bitcast i64 %d.bits to double ; 1.0004882812509095
  %p.bits = add <2 x i16> %zero.v2i16, <i16 15872, i16 -14592>
  %p = bitcast <2 x i16> %p.bits to <2 x half> ; [1.5, -7.0]
  %r0 = fadd half %a, %b
  %r0.bits = bitcast half %r0 to i16
  %r0.wide = zext i16 %r0.bits to i32
  store i32 %r0.wide, ptr %out, align 4
  %r1 = fmul half %a, %b
  %r1.bits = bitcast half %r1 to i16
  %r1.wide = zext i16 %r1.bits to i32
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1.wide, ptr %out1, align 4
  %r2 = fdiv half %a, %b
  %r2.bits = bitcast half %r2 to i16
  %r2.wide = zext i16 %r2.bits to i32
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2.wide, ptr %out2, align 4
  %r3 = call half @llvm.sqrt.f16(half %a)
  %r3.bits = bitcast half %r3 to i16
  %r3.wide = zext i16 %r3.bits to i32
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3.wide, ptr %out3, align 4
  %r4 = call half @llvm.floor.f16(half %b)
  %r4.bits = bitcast half %r4 to i16
  %r4.wide = zext i16 %r4.bits to i32
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4.wide, ptr %out4, align 4
  %r5 = fmul half %tiny, %b
  %r5.bits = bitcast half %r5 to i16
  %r5.wide = zext i16 %r5.bits to i32
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5.wide, ptr %out5, align 4
  %r6 = fadd half %big, %big
  %r6.bits = bitcast half %r6 to i16
  %r6.wide = zext i16 %r6.bits to i32
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6.wide, ptr %out6, align 4
  %r7 = fptrunc double %d to half
  %r7.bits = bitcast half %r7 to i16
  %r7.wide = zext i16 %r7.bits to i32
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store i32 %r7.wide, ptr %out7, align 4
  %r8 = fptoui half %big to i64
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i64 %r8, ptr %out8, align 4
  %r10 = call <2 x half> @llvm.fma.v2f16(<2 x half> %p, <2 x half> %p, <2 x half> %p)
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store <2 x half> %r10, ptr %out10, align 4
  ret void
}

declare half @llvm.floor.f16(half)
declare <2 x half> @llvm.fma.v2f16(<2 x half>, <2 x half>, <2 x half>)
declare half @llvm.sqrt.f16(half)
