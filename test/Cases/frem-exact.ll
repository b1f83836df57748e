; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: frem is exact and keeps the sign of the dividend, also for huge quotients, a zero result and an infinite divisor.
; THREADS: 1
; EXPECT: bfe00000 3f800000 00000000 401c0000 80000000 c0f80000 99999996 3fb99999
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %d1 = uitofp i32 %v1 to double
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %f2 = uitofp i32 %v2 to float
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %f3 = uitofp i32 %v3 to float
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %f7 = uitofp i32 %v7 to float
  %in10 = getelementptr inbounds i32, ptr %in, i64 10
  %v11 = load i32, ptr %in10, align 4
  %d11 = uitofp i32 %v11 to double
  %zero = sub i32 %v1, 1
  %zero.i64 = zext i32 %zero to i64
  %a.bits = add i32 %zero, -1057488896
  %a = bitcast i32 %a.bits to float ; -7.75
  %big.bits = add i32 %zero, 1900671690
  %big = bitcast i32 %big.bits to float ; 1.0000000150474662e+30
  %huge.bits = add i64 %zero.i64, 9094988921128908188
  %huge = bitcast i64 %huge.bits to double ; 1e+300
  %m.bits = add i32 %zero, -1061158912
  %m = bitcast i32 %m.bits to float ; -6.0
  %i.bits = add i32 %zero, 2139095040
  %i = bitcast i32 %i.bits to float ; inf
  %tenth.bits = add i64 %zero.i64, 4591870180066957722
  %tenth = bitcast i64 %tenth.bits to double ; 0.1
  %r0 = frem float %a, %f2
  store float %r0, ptr %out, align 4
  %r1 = frem float %big, %f7
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store float %r1, ptr %out1, align 4
  %r2 = frem double %huge, %d11
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store double %r2, ptr %out2, align 4
  %r4 = frem float %m, %f3
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store float %r4, ptr %out4, align 4
  %r5 = frem float %a, %i
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store float %r5, ptr %out5, align 4
  %r6 = frem double %d1, %tenth
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store double %r6, ptr %out6, align 4
  ret void
}
