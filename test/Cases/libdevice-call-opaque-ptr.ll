; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Calls libdevice functions, two of them through opaque pointer parameters that libdevice itself declares with typed pointers.
; THREADS: 1
; EXPECT: 00000094 00000000 401c0000 3f200000 00000006 00000000 3fe80000 00000000 40000000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare float @__nv_expf(float)
declare double @__nv_sqrt(double)
declare float @__nv_frexpf(float, ptr)
declare double @__nv_modf(double, ptr)

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in3 = getelementptr inbounds i32, ptr %in, i64 3
  %v4 = load i32, ptr %in3, align 4
  %d4 = uitofp i32 %v4 to double
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %f5 = uitofp i32 %v5 to float
  %in10 = getelementptr inbounds i32, ptr %in, i64 10
  %v11 = load i32, ptr %in10, align 4
  %d11 = uitofp i32 %v11 to double
  %in39 = getelementptr inbounds i32, ptr %in, i64 39
  %v40 = load i32, ptr %in39, align 4
  %f40 = uitofp i32 %v40 to float
  %in48 = getelementptr inbounds i32, ptr %in, i64 48
  %v49 = load i32, ptr %in48, align 4
  %d49 = uitofp i32 %v49 to double
  %slot = alloca i64, align 8
  %e = call float @__nv_expf(float %f5)
  %r0 = fptosi float %e to i32
  store i32 %r0, ptr %out, align 4
  %r1 = call double @__nv_sqrt(double %d49)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store double %r1, ptr %out1, align 4
  %r3 = call float @__nv_frexpf(float %f40, ptr %slot)
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store float %r3, ptr %out3, align 4
  %r4 = load i32, ptr %slot, align 4
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4, ptr %out4, align 4
  %x = fdiv double %d11, %d4
  %r5 = call double @__nv_modf(double %x, ptr %slot)
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store double %r5, ptr %out5, align 4
  %r7 = load double, ptr %slot, align 8
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store double %r7, ptr %out7, align 4
  ret void
}
