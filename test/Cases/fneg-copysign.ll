; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: fneg, fabs and copysign on scalars and vectors, including both zeros, infinity and a subnormal.
; THREADS: 1
; EXPECT: 80000000 00000000 00000000 80000200 0000be00 ff800000 40400000 c0400000 00000000 c0140000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %f3 = uitofp i32 %v3 to float
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %d5 = uitofp i32 %v5 to double
  %zero = sub i32 %v1, 1
  %zero.i64 = zext i32 %zero to i64
  %zero.i16 = trunc i32 %zero to i16
  %zero.v2i32.0 = insertelement <2 x i32> zeroinitializer, i32 %zero, i32 0
  %zero.v2i32 = shufflevector <2 x i32> %zero.v2i32.0, <2 x i32> zeroinitializer, <2 x i32> zeroinitializer
  %z.bits = add i32 %zero, 0
  %z = bitcast i32 %z.bits to float ; 0.0
  %nz.bits = add i64 %zero.i64, -9223372036854775808
  %nz = bitcast i64 %nz.bits to double ; -0.0
  %sub.bits = add i32 %zero, 512
  %sub = bitcast i32 %sub.bits to float ; 7.174648137343064e-43
  %h.bits = add i16 %zero.i16, 15872
  %h = bitcast i16 %h.bits to half ; 1.5
  %p.bits = add <2 x i32> %zero.v2i32, <i32 2139095040, i32 -1069547520>
  %p = bitcast <2 x i32> %p.bits to <2 x float> ; [inf, -3.0]
  %r0 = fneg float %z
  store float %r0, ptr %out, align 4
  %r1 = fneg double %nz
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store double %r1, ptr %out1, align 4
  %r3 = fneg float %sub
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store float %r3, ptr %out3, align 4
  %r4 = fneg half %h
  %r4.bits = bitcast half %r4 to i16
  %r4.wide = zext i16 %r4.bits to i32
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4.wide, ptr %out4, align 4
  %r5 = fneg <2 x float> %p
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store <2 x float> %r5, ptr %out5, align 4
  %r7 = fneg nnan ninf float %f3
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store float %r7, ptr %out7, align 4
  %r8 = call double @llvm.copysign.f64(double %d5, double %nz)
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store double %r8, ptr %out8, align 4
  %r10 = call double @llvm.fabs.f64(double %nz)
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store double %r10, ptr %out10, align 4
  ret void
}

declare double @llvm.copysign.f64(double, double)
declare double @llvm.fabs.f64(double)
