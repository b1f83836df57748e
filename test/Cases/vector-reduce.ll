; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Integer and floating-point vector.reduce intrinsics, including a three-lane vector and an fadd whose order matters.
; THREADS: 1
; EXPECT: 00000024 00009d80 00000008 0000fff7 0000fff7 40800000 40400000 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in3 = getelementptr inbounds i32, ptr %in, i64 3
  %v4 = load i32, ptr %in3, align 4
  %f4 = uitofp i32 %v4 to float
  %zero = sub i32 %v1, 1
  %zero.i16 = trunc i32 %zero to i16
  %zero.v3i16.0 = insertelement <3 x i16> zeroinitializer, i16 %zero.i16, i32 0
  %zero.v3i16 = shufflevector <3 x i16> %zero.v3i16.0, <3 x i16> zeroinitializer, <3 x i32> zeroinitializer
  %zero.v4i32.0 = insertelement <4 x i32> zeroinitializer, i32 %zero, i32 0
  %zero.v4i32 = shufflevector <4 x i32> %zero.v4i32.0, <4 x i32> zeroinitializer, <4 x i32> zeroinitializer
  %a = load <8 x i32>, ptr %in, align 4
  %b = add <3 x i16> %zero.v3i16, <i16 -9, i16 400, i16 7>
  %f.bits = add <4 x i32> %zero.v4i32, <i32 1266679808, i32 1065353216, i32 1065353216, i32 -880803840>
  %f = bitcast <4 x i32> %f.bits to <4 x float> ; [16777216.0, 1.0, 1.0, -16777216.0]
  %g.bits = add <4 x i32> %zero.v4i32, <i32 1073741824, i32 2143289344, i32 -1063256064, i32 1077936128>
  %g = bitcast <4 x i32> %g.bits to <4 x float> ; [2.0, nan, -5.0, 3.0]
  %r0 = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %a)
  store i32 %r0, ptr %out, align 4
  %r1 = call i32 @llvm.vector.reduce.mul.v8i32(<8 x i32> %a)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %r2 = call i32 @llvm.vector.reduce.xor.v8i32(<8 x i32> %a)
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %r3 = call i16 @llvm.vector.reduce.smin.v3i16(<3 x i16> %b)
  %r3.wide = zext i16 %r3 to i32
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3.wide, ptr %out3, align 4
  %r4 = call i16 @llvm.vector.reduce.umax.v3i16(<3 x i16> %b)
  %r4.wide = zext i16 %r4 to i32
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4.wide, ptr %out4, align 4
  %r5 = call float @llvm.vector.reduce.fadd.v4f32(float %f4, <4 x float> %f)
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store float %r5, ptr %out5, align 4
  %r6 = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %g)
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store float %r6, ptr %out6, align 4
  %m = call float @llvm.vector.reduce.fminimum.v4f32(<4 x float> %g)
  %r7 = fcmp uno float %m, 0.0
  %r7.wide = zext i1 %r7 to i32
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store i32 %r7.wide, ptr %out7, align 4
  ret void
}

declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>)
declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
declare float @llvm.vector.reduce.fmax.v4f32(<4 x float>)
declare float @llvm.vector.reduce.fminimum.v4f32(<4 x float>)
declare i32 @llvm.vector.reduce.mul.v8i32(<8 x i32>)
declare i16 @llvm.vector.reduce.smin.v3i16(<3 x i16>)
declare i16 @llvm.vector.reduce.umax.v3i16(<3 x i16>)
declare i32 @llvm.vector.reduce.xor.v8i32(<8 x i32>)
