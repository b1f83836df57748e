; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Generic transcendental intrinsics on float and double, scaled and rounded to integers far from any rounding boundary.
; THREADS: 1
; EXPECT: 0000038d fffffc22 00001cdd 0003b538 0000079a 0000034d 000001d0 000003c4 00013c68 000186a0 fffffd72 fffffe6a
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal i32 @milli(double %x) {
  %s = fmul double %x, 1000.0
  %r = call double @llvm.round.f64(double %s)
  %i = fptosi double %r to i32
  ret i32 %i
}
define internal i32 @millif(float %x) {
  %d = fpext float %x to double
  %i = call i32 @milli(double %d)
  ret i32 %i
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %d1 = uitofp i32 %v1 to double
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %f2 = uitofp i32 %v2 to float
  %d2 = uitofp i32 %v2 to double
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %f3 = uitofp i32 %v3 to float
  %d3 = uitofp i32 %v3 to double
  %in3 = getelementptr inbounds i32, ptr %in, i64 3
  %v4 = load i32, ptr %in3, align 4
  %f4 = uitofp i32 %v4 to float
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %d5 = uitofp i32 %v5 to double
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %f7 = uitofp i32 %v7 to float
  %d7 = uitofp i32 %v7 to double
  %zero = sub i32 %v1, 1
  %a = call float @llvm.sin.f32(float %f2)
  %r0 = call i32 @millif(float %a)
  store i32 %r0, ptr %out, align 4
  %b = call double @llvm.cos.f64(double %d3)
  %r1 = call i32 @milli(double %b)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %c = call float @llvm.exp.f32(float %f2)
  %r2 = call i32 @millif(float %c)
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %d = call double @llvm.pow.f64(double %d3, double %d5)
  %r3 = call i32 @milli(double %d)
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  %e = call float @llvm.log.f32(float %f7)
  %r4 = call i32 @millif(float %e)
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4, ptr %out4, align 4
  %f = call double @llvm.log10.f64(double %d7)
  %r5 = call i32 @milli(double %f)
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5, ptr %out5, align 4
  %g = call double @llvm.atan2.f64(double %d1, double %d2)
  %r6 = call i32 @milli(double %g)
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6, ptr %out6, align 4
  %h = call float @llvm.tanh.f32(float %f2)
  %r7 = call i32 @millif(float %h)
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store i32 %r7, ptr %out7, align 4
  %i = call float @llvm.powi.f32.i32(float %f3, i32 %v4)
  %r8 = call i32 @millif(float %i)
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i32 %r8, ptr %out8, align 4
  %j = call double @llvm.exp10.f64(double %d2)
  %r9 = call i32 @milli(double %j)
  %out9 = getelementptr inbounds i32, ptr %out, i64 9
  store i32 %r9, ptr %out9, align 4
  %sc = call { float, float } @llvm.sincos.f32(float %f4)
  %k = extractvalue { float, float } %sc, 1
  %r10 = call i32 @millif(float %k)
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store i32 %r10, ptr %out10, align 4
  %big.bits = add i32 %zero, 1400897536
  %big = bitcast i32 %big.bits to float ; 1099511627776.0
  %l = call float @llvm.sin.f32(float %big)
  %r11 = call i32 @millif(float %l)
  %out11 = getelementptr inbounds i32, ptr %out, i64 11
  store i32 %r11, ptr %out11, align 4
  ret void
}

declare double @llvm.atan2.f64(double, double)
declare double @llvm.cos.f64(double)
declare float @llvm.exp.f32(float)
declare double @llvm.exp10.f64(double)
declare float @llvm.log.f32(float)
declare double @llvm.log10.f64(double)
declare double @llvm.pow.f64(double, double)
declare float @llvm.powi.f32.i32(float, i32)
declare double @llvm.round.f64(double)
declare float @llvm.sin.f32(float)
declare { float, float } @llvm.sincos.f32(float)
declare float @llvm.tanh.f32(float)
