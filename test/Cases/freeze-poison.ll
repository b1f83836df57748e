; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: poison constants and freeze, observed only in ways that every choice of the frozen value agrees on.
; THREADS: 1
; EXPECT: 00000009 00000000 00000001 00000005 00000006 00000007 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %in5 = getelementptr inbounds i32, ptr %in, i64 5
  %v6 = load i32, ptr %in5, align 4
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %in7 = getelementptr inbounds i32, ptr %in, i64 7
  %v8 = load i32, ptr %in7, align 4
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %in39 = getelementptr inbounds i32, ptr %in, i64 39
  %v40 = load i32, ptr %in39, align 4
  %any = freeze i32 poison
  %mixed = add i32 %any, %v9
  %r0 = sub i32 %mixed, %any
  store i32 %r0, ptr %out, align 4
  %over = shl i32 %v1, %v40
  %fixed = freeze i32 %over
  %r1 = xor i32 %fixed, %fixed
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %low = and i32 %fixed, 7
  %r2 = icmp ult i32 %low, %v8
  %r2.wide = zext i1 %r2 to i32
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2.wide, ptr %out2, align 4
  %yes = icmp eq i32 %v2, 2
  %r3 = select i1 %yes, i32 %v5, i32 %over
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  %s = insertvalue { i32, float } poison, i32 %v6, 0
  %fs = freeze { i32, float } %s
  %r4 = extractvalue { i32, float } %fs, 0
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4, ptr %out4, align 4
  %one = insertelement <4 x i32> poison, i32 %v7, i64 0
  %two = shufflevector <4 x i32> %one, <4 x i32> poison, <2 x i32> <i32 poison, i32 0>
  %ft = freeze <2 x i32> %two
  %r5 = extractelement <2 x i32> %ft, i32 %v1
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5, ptr %out5, align 4
  %fp = freeze ptr %in
  %r6 = load i32, ptr %fp, align 4
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6, ptr %out6, align 4
  ret void
}
