; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: or disjoint, zext nneg, uitofp nneg, icmp samesign, trunc nuw nsw and fast-math flags on casts, all with their promises kept.
; THREADS: 1
; EXPECT: 00000507 00000500 00000000 41100000 00000001 00000000 0000003c 0000fff7 00000000 40080000 40a00000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %f3 = uitofp i32 %v3 to float
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %d5 = uitofp i32 %v5 to double
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %in59 = getelementptr inbounds i32, ptr %in, i64 59
  %v60 = load i32, ptr %in59, align 4
  %zero = sub i32 %v1, 1
  %a = add i32 %zero, -9
  %b = add i32 %zero, -4
  %hi = shl nuw nsw i32 %v5, 8
  %r0 = or disjoint i32 %hi, %v7
  store i32 %r0, ptr %out, align 4
  %r1 = zext nneg i32 %hi to i64
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i64 %r1, ptr %out1, align 4
  %r3 = uitofp nneg i32 %v9 to float
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store float %r3, ptr %out3, align 4
  %r4 = icmp samesign ult i32 %a, %b
  %r4.wide = zext i1 %r4 to i32
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4.wide, ptr %out4, align 4
  %r5 = icmp samesign ugt i32 %v5, %v7
  %r5.wide = zext i1 %r5 to i32
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5.wide, ptr %out5, align 4
  %r6 = trunc nuw nsw i32 %v60 to i8
  %r6.wide = zext i8 %r6 to i32
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6.wide, ptr %out6, align 4
  %r7 = trunc nsw i32 %a to i16
  %r7.wide = zext i16 %r7 to i32
  %out7 = getelementptr inbounds i32, ptr %out, i64 7
  store i32 %r7.wide, ptr %out7, align 4
  %r8 = fpext nnan float %f3 to double
  %out8 = getelementptr inbounds i32, ptr %out, i64 8
  store double %r8, ptr %out8, align 4
  %r10 = fptrunc ninf contract double %d5 to float
  %out10 = getelementptr inbounds i32, ptr %out, i64 10
  store float %r10, ptr %out10, align 4
  ret void
}
