; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A 16-byte aligned struct is passed byval after a narrow argument, changed in the callee and returned through sret, leaving the caller's copy intact.
; THREADS: 1
; EXPECT: 00000006 00000000 fffffffd ffffffff 00000005 00000000 00000006
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%Pair = type { i64, i64 }
define internal void @twist(ptr noalias sret(%Pair) align 16 %ret, i8 signext %by, ptr byval(%Pair) align 16 %arg) noinline {
  %wide = sext i8 %by to i64
  store i64 %wide, ptr %arg, align 16
  %both = load <2 x i64>, ptr %arg, align 16
  %flip = shufflevector <2 x i64> %both, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  store <2 x i64> %flip, ptr %ret, align 16
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %q5 = zext i32 %v5 to i64
  %in5 = getelementptr inbounds i32, ptr %in, i64 5
  %v6 = load i32, ptr %in5, align 4
  %q6 = zext i32 %v6 to i64
  %zero = sub i32 %v1, 1
  %zero.i8 = trunc i32 %zero to i8
  %src = alloca %Pair, align 16
  %dst = alloca %Pair, align 16
  %by = add i8 %zero.i8, -3
  store i64 %q5, ptr %src, align 16
  %second = getelementptr inbounds %Pair, ptr %src, i32 0, i32 1
  store i64 %q6, ptr %second, align 8
  call void @twist(ptr sret(%Pair) align 16 %dst, i8 signext %by, ptr byval(%Pair) align 16 %src)
  %r0 = load <2 x i64>, ptr %dst, align 16
  store <2 x i64> %r0, ptr %out, align 4
  %r4 = load <2 x i64>, ptr %src, align 16
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store <2 x i64> %r4, ptr %out4, align 4
  ret void
}
