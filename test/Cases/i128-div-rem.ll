; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Signed and unsigned i128 division and remainder with divisors below and above 64 bits.
; THREADS: 1
; EXPECT: 9ab0819c 78465a9a fd52f9fe 00000003 cf68386f 6164ce9e 00000000 00000000 afdda39d fc5beeb4 ffffffff ffffffff faff4006 ffffffff ffffffff ffffffff bb1a4831 b6a7c6b0 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %zero.i128 = zext i32 %zero to i128
  %a = add i128 %zero.i128, -24197857200151252728805494371175973665
  %b = add i128 %zero.i128, 1000000007
  %c = add i128 %zero.i128, 92233720368547758083
  %r0 = udiv i128 %a, %b
  store i128 %r0, ptr %out, align 4
  %r4 = urem i128 %a, %c
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i128 %r4, ptr %out4, align 4
  %r8 = sdiv i128 %a, %c
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i128 %r8, ptr %out8, align 4
  %r12 = srem i128 %a, %b
  %out12 = getelementptr inbounds i32, ptr %out, i64 12
  store i128 %r12, ptr %out12, align 4
  %r16 = udiv i128 %a, 10000000000000000000
  %out16 = getelementptr inbounds i32, ptr %out, i64 16
  store i128 %r16, ptr %out16, align 4
  %r20 = sdiv i128 %c, %a
  %out20 = getelementptr inbounds i32, ptr %out, i64 20
  store i128 %r20, ptr %out20, align 4
  ret void
}
