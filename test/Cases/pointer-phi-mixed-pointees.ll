; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Phi and select merge pointers to a double slot, a byte array and a kernel argument, and the result is read as three types.
; THREADS: 4
; EXPECT: 00000000 40080000 00004008 40080000 232a3138 070e151c 0000070e 070e151c 00000001 00000002 00000000 00000002 00000001 00000002 00000000 00000002
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %d3 = uitofp i32 %v3 to double
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %q7 = zext i32 %v7 to i64
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %real = alloca double, align 8
  %bytes = alloca [8 x i8], align 8
  store double %d3, ptr %real, align 8
  %pattern = mul i64 %q7, 72623859790382856
  store i64 %pattern, ptr %bytes, align 8
  %odd = trunc i32 %me to i1
  %low = icmp ult i32 %me, 3
  br i1 %low, label %local, label %join
local:
  %pick = select i1 %odd, ptr %real, ptr %bytes
  br label %join
join:
  %p = phi ptr [ %pick, %local ], [ %in, %entry ]
  %whole = load i64, ptr %p, align 8
  %hp = getelementptr i16, ptr %p, i32 3
  %short = load i16, ptr %hp, align 2
  %fp = getelementptr float, ptr %p, i32 1
  %float = load float, ptr %fp, align 4
  %row = getelementptr { i64, i16, float }, ptr %out, i32 %tid
  store i64 %whole, ptr %row, align 8
  %row8 = getelementptr i8, ptr %row, i32 8
  store i16 %short, ptr %row8, align 2
  %row12 = getelementptr i8, ptr %row, i32 12
  store float %float, ptr %row12, align 4
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
