; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: i256 multiply, variable shifts, division and comparison, with one value passed through a call.
; THREADS: 1
; EXPECT: 9a19f381 eff2fd35 5fc3bb29 a6d7c346 081ee78b 92bc647d 80ea14e5 00000001 99c974a3 dc52f36b 8ba8ce6b fffff94c ffffffff ffffffff ffffffff ffffffff 00000000 00000000 00000000 00000000 bc3b8e08 4e3a1a2f 178a84dd 0009cf43 2e7889b4 2b173027 3fc3ff23 275c7441 0000d0c6 00000000 00000000 00000000 9a40c2de 00617016 cf623a1c ffffcb96 ffffffff ffffffff ffffffff ffffffff 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal i256 @square(i256 %x) noinline {
  %y = mul i256 %x, %x
  ret i256 %y
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %zero.i256 = zext i32 %zero to i256
  %a = add i256 %zero.i256, -369988485035126972924700782451696644186473100389722973815184405301748249
  %b = add i256 %zero.i256, 6366805760909027985741435139224001
  %s = add i256 %zero.i256, 131
  %r0 = call i256 @square(i256 %b)
  store i256 %r0, ptr %out, align 4
  %r8 = ashr i256 %a, %s
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store i256 %r8, ptr %out8, align 4
  %r16 = shl i256 %b, %s
  %out16 = getelementptr inbounds i32, ptr %out, i64 16
  store i256 %r16, ptr %out16, align 4
  %r24 = udiv i256 %a, %b
  %out24 = getelementptr inbounds i32, ptr %out, i64 24
  store i256 %r24, ptr %out24, align 4
  %r32 = srem i256 %a, %b
  %out32 = getelementptr inbounds i32, ptr %out, i64 32
  store i256 %r32, ptr %out32, align 4
  %r40 = icmp slt i256 %a, %b
  %r40.wide = zext i1 %r40 to i32
  %out40 = getelementptr inbounds i32, ptr %out, i64 40
  store i32 %r40.wide, ptr %out40, align 4
  ret void
}
