; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: llvm.is.fpclass on float, double and half, with one thread for each of the ten classes.
; THREADS: 10
; EXPECT: 00000001 00000008 00000020 00000014 00000006 0000000c 00000004 00000026 00000014 00000020
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@floats = internal constant [10 x i32] [i32 u0x7f800001, i32 u0x7fc00000, i32 u0xff800000, i32 u0xbf800000, i32 u0x80000001, i32 u0x80000000, i32 0, i32 u0x007fffff, i32 u0x00800000, i32 u0x7f800000]
@doubles = internal constant [10 x i64] [i64 u0x7ff0000000000001, i64 u0x7ff8000000000000, i64 u0xfff0000000000000, i64 u0xbff0000000000000, i64 u0x8000000000000001, i64 u0x8000000000000000, i64 0, i64 1, i64 u0x0010000000000000, i64 u0x7ff0000000000000]
@halves = internal constant [10 x i16] [i16 u0x7c01, i16 u0x7e00, i16 u0xfc00, i16 u0xbc00, i16 u0x8001, i16 u0x8000, i16 0, i16 u0x03ff, i16 u0x0400, i16 u0x7c00]

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %mine = getelementptr inbounds i32, ptr %out, i32 %tid
  %i = sub i32 %me, 1
  %fp = getelementptr float, ptr @floats, i32 %i
  %f = load float, ptr %fp, align 4
  %dp = getelementptr double, ptr @doubles, i32 %i
  %d = load double, ptr %dp, align 8
  %hp = getelementptr half, ptr @halves, i32 %i
  %h = load half, ptr %hp, align 2
  %t0 = call i1 @llvm.is.fpclass.f32(float %f, i32 1)
  %t1 = call i1 @llvm.is.fpclass.f32(float %f, i32 144)
  %t2 = call i1 @llvm.is.fpclass.f32(float %f, i32 504)
  %t3 = call i1 @llvm.is.fpclass.f64(double %d, i32 34)
  %t4 = call i1 @llvm.is.fpclass.f64(double %d, i32 264)
  %t5 = call i1 @llvm.is.fpclass.f16(half %h, i32 644)
  %b0 = select i1 %t0, i32 1, i32 0
  %b1 = select i1 %t1, i32 2, i32 0
  %b2 = select i1 %t2, i32 4, i32 0
  %b3 = select i1 %t3, i32 8, i32 0
  %b4 = select i1 %t4, i32 16, i32 0
  %b5 = select i1 %t5, i32 32, i32 0
  %s1 = or i32 %b0, %b1
  %s2 = or i32 %s1, %b2
  %s3 = or i32 %s2, %b3
  %s4 = or i32 %s3, %b4
  %s5 = or i32 %s4, %b5
  store i32 %s5, ptr %mine, align 4
  ret void
}

declare i1 @llvm.is.fpclass.f16(half, i32)
declare i1 @llvm.is.fpclass.f32(float, i32)
declare i1 @llvm.is.fpclass.f64(double, i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
