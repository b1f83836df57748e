; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: llvm.minimumnum, maximumnum, minnum and maxnum return the operand that is not NaN, and the first two order signed zeros.
; THREADS: 1
; EXPECT: 40400000 00000000 40140000 80000000 00000000 40e00000 00000000 40220000 00000001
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
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %f7 = uitofp i32 %v7 to float
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %d9 = uitofp i32 %v9 to double
  %zero = sub i32 %v1, 1
  %zero.i64 = zext i32 %zero to i64
  %n.bits = add i64 %zero.i64, 9221120237041090560
  %n = bitcast i64 %n.bits to double ; nan
  %nf.bits = add i32 %zero, 2143289344
  %nf = bitcast i32 %nf.bits to float ; nan
  %nz.bits = add i32 %zero, -2147483648
  %nz = bitcast i32 %nz.bits to float ; -0.0
  %pz.bits = add i32 %zero, 0
  %pz = bitcast i32 %pz.bits to float ; 0.0
  %r0 = call float @llvm.minimumnum.f32(float %nf, float %f3)
  store float %r0, ptr %out, align 4
  %r1 = call double @llvm.maximumnum.f64(double %d5, double %n)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store double %r1, ptr %out1, align 4
  %r3 = call float @llvm.minimumnum.f32(float %pz, float %nz)
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store float %r3, ptr %out3, align 4
  %r4 = call float @llvm.maximumnum.f32(float %nz, float %pz)
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store float %r4, ptr %out4, align 4
  %r5 = call float @llvm.maxnum.f32(float %f7, float %nf)
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store float %r5, ptr %out5, align 4
  %r6 = call double @llvm.minnum.f64(double %n, double %d9)
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store double %r6, ptr %out6, align 4
  %both = call float @llvm.minimumnum.f32(float %nf, float %nf)
  %r8 = fcmp uno float %both, 0.0
  %r8.wide = zext i1 %r8 to i32
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i32 %r8.wide, ptr %out8, align 4
  ret void
}

declare float @llvm.maximumnum.f32(float, float)
declare double @llvm.maximumnum.f64(double, double)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minimumnum.f32(float, float)
declare double @llvm.minnum.f64(double, double)
