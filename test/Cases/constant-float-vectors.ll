; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Constant float, double, half and bfloat vectors, written element by element and as splat, stored and used as operands.
; THREADS: 1
; EXPECT: 3fc00000 80000000 40f00000 41480000 00000000 401d0000 00000000 c01c0000 c0003e00 40c04040
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %zero.v2i32.0 = insertelement <2 x i32> zeroinitializer, i32 %zero, i32 0
  %zero.v2i32 = shufflevector <2 x i32> %zero.v2i32.0, <2 x i32> zeroinitializer, <2 x i32> zeroinitializer
  %zero.i64 = zext i32 %zero to i64
  %zero.v2i64.0 = insertelement <2 x i64> zeroinitializer, i64 %zero.i64, i32 0
  %zero.v2i64 = shufflevector <2 x i64> %zero.v2i64.0, <2 x i64> zeroinitializer, <2 x i32> zeroinitializer
  %zero.i16 = trunc i32 %zero to i16
  %zero.v2i16.0 = insertelement <2 x i16> zeroinitializer, i16 %zero.i16, i32 0
  %zero.v2i16 = shufflevector <2 x i16> %zero.v2i16.0, <2 x i16> zeroinitializer, <2 x i32> zeroinitializer
  %a.bits = add <2 x i32> %zero.v2i32, <i32 1077936128, i32 1084227584>
  %a = bitcast <2 x i32> %a.bits to <2 x float> ; [3.0, 5.0]
  %b.bits = add <2 x i64> %zero.v2i64, <i64 4619567317775286272, i64 4621256167635550208>
  %b = bitcast <2 x i64> %b.bits to <2 x double> ; [7.0, 9.0]
  %h.bits = add <2 x i16> %zero.v2i16, <i16 15360, i16 16384>
  %h = bitcast <2 x i16> %h.bits to <2 x half> ; [1.0, 2.0]
  %g.bits = add <2 x i16> %zero.v2i16, <i16 16256, i16 16384>
  %g = bitcast <2 x i16> %g.bits to <2 x bfloat> ; [1.0, 2.0]
  %c = icmp eq i32 %v1, 1
  %r0 = select i1 %c, <2 x float> <float 1.5, float -0.0>, <2 x float> %a
  store <2 x float> %r0, ptr %out, align 4
  %r2 = fmul <2 x float> %a, splat (float 2.5)
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store <2 x float> %r2, ptr %out2, align 4
  %r4 = fadd <2 x double> %b, <double 0.25, double -16.0>
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store <2 x double> %r4, ptr %out4, align 4
  %r8 = fadd <2 x half> %h, <half 0xH3800, half 0xHC400>
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store <2 x half> %r8, ptr %out8, align 4
  %r9 = fmul <2 x bfloat> %g, splat (bfloat 0xR4040)
  %out9 = getelementptr inbounds i32, ptr %out, i64 9
  store <2 x bfloat> %r9, ptr %out9, align 4
  ret void
}
