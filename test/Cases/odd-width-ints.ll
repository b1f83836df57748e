; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: i3, i24, i48 and i65 values in arithmetic, call signatures, memory and a global initializer.
; THREADS: 1
; EXPECT: 00101100 00ffd8f0 00000002 ffddd200 0000ffff 00000002 40000000 00000000 c788b800 00fffffe feee90ff ffffffff
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@triples = internal constant [2 x i24] [i24 1193046, i24 -2], align 4
define internal i48 @widen(i24 signext %x, i3 zeroext %by) noinline {
  %w = sext i24 %x to i48
  %s = zext i3 %by to i48
  %r = shl i48 %w, %s
  ret i48 %r
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %zero = sub i32 %v1, 1
  %zero.i24 = trunc i32 %zero to i24
  %zero.i3 = trunc i32 %zero to i3
  %zero.i65 = zext i32 %zero to i65
  %slot = alloca i64, align 8
  %a = add i24 %zero.i24, -70000
  %b = add i3 %zero.i3, -3
  %c = add i65 %zero.i65, -18446744073709551607
  %e = add i65 %zero.i65, 4
  %r0 = mul i24 %a, %a
  %r0.wide = zext i24 %r0 to i32
  store i32 %r0.wide, ptr %out, align 4
  %r1 = sdiv i24 %a, 7
  %r1.wide = zext i24 %r1 to i32
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1.wide, ptr %out1, align 4
  %r2 = add i3 %b, %b
  %r2.wide = zext i3 %r2 to i32
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2.wide, ptr %out2, align 4
  %r3 = call i48 @widen(i24 signext %a, i3 zeroext %b)
  %r3.wide = zext i48 %r3 to i64
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i64 %r3.wide, ptr %out3, align 4
  %r5 = udiv i65 %c, %e
  %r5.wide = zext i65 %r5 to i96
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i96 %r5.wide, ptr %out5, align 4
  %r8 = sitofp i24 %a to float
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store float %r8, ptr %out8, align 4
  %p = getelementptr i24, ptr @triples, i32 %v1
  %r9 = load i24, ptr %p, align 4
  %r9.wide = zext i24 %r9 to i32
  %out9 = getelementptr inbounds i32, ptr %out, i64 9
  store i32 %r9.wide, ptr %out9, align 4
  store i64 -1, ptr %slot, align 8
  %at = getelementptr i8, ptr %slot, i32 %v1
  store i24 %a, ptr %at, align 1
  %r10 = load i64, ptr %slot, align 8
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store i64 %r10, ptr %out10, align 4
  ret void
}
