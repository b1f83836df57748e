; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: <8 x i1> and <32 x i1> masks are bitcast to and from integers and stored as packed bits.
; THREADS: 1
; EXPECT: 00000049 00000000 00000002 00000003 00000000 00000000 00000006 00000000 00000008 00000049 11111100 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %zero = sub i32 %v1, 1
  %zero.i8 = trunc i32 %zero to i8
  %slot = alloca i8, align 1
  %a = load <8 x i32>, ptr %in, align 4
  %rem = urem <8 x i32> %a, splat (i32 3)
  %m = icmp eq <8 x i32> %rem, splat (i32 1)
  %r0 = bitcast <8 x i1> %m to i8
  %r0.wide = zext i8 %r0 to i32
  store i32 %r0.wide, ptr %out, align 4
  %bits = add i8 %zero.i8, -90
  %back = bitcast i8 %bits to <8 x i1>
  %r1 = select <8 x i1> %back, <8 x i32> %a, <8 x i32> zeroinitializer
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store <8 x i32> %r1, ptr %out1, align 4
  store volatile <8 x i1> %m, ptr %slot, align 1
  %r9 = load volatile i8, ptr %slot, align 1
  %r9.wide = zext i8 %r9 to i32
  %out9 = getelementptr inbounds i32, ptr %out, i64 9
  store i32 %r9.wide, ptr %out9, align 4
  %bytes = load <32 x i8>, ptr %in, align 4
  %set = icmp ugt <32 x i8> %bytes, splat (i8 2)
  %r10 = bitcast <32 x i1> %set to i32
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store i32 %r10, ptr %out10, align 4
  %r11 = extractelement <8 x i1> %back, i32 %v5
  %r11.wide = zext i1 %r11 to i32
  %out11 = getelementptr inbounds i32, ptr %out, i64 11
  store i32 %r11.wide, ptr %out11, align 4
  ret void
}
