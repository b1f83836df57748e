; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: The maximum of two absolute values, which ptxas may fuse into one three-way maximum.
; THREADS: 64
; EXPECT: 16151413 15141312 14131211 13121110 1211100f 11100f0e 100f0e0d 0f0e0d0c 0e0d0c0b 0d0c0b0a 0c0b0a09 0b0a0908 0a090807 09080706 08070605 07060504 06050403 05040303 04030203 03020203 02010203 01010203 00010203 01020304 02030405 03040506 04050607 05060708 06070809 0708090a 08090a0b 090a0b0c 0a0b0c0d 0b0c0d0e 0c0d0e0f 0d0e0f10 0e0f1011 0f101112 10111213 11121314 12131415 13141516 14151617 15161718 16171819 1718191a 18191a1b 191a1b1c 1a1b1c1d 1b1c1d1e 1c1d1e1f 1d1e1f20 1e1f2021 1f202122 20212223 21222324 22232425 23242526 24252627 25262728 26272829 2728292a 28292a2b 292a2b2c
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mp = getelementptr i32, ptr %in, i32 %t
  %me = load i32, ptr %mp, align 4
  %mine = getelementptr i32, ptr %out, i32 %t
  %p3 = getelementptr i32, ptr %in, i64 2
  %v3 = load i32, ptr %p3, align 4
  %p20 = getelementptr i32, ptr %in, i64 19
  %v20 = load i32, ptr %p20, align 4
  %d = sub i32 %me, %v20
  %r0 = add i32 0, 0
  %x0 = sub i32 %d, 0
  %y0 = sub i32 0, %v3
  %nx0 = sub i32 0, %x0
  %ax0 = call i32 @llvm.smax.i32(i32 %x0, i32 %nx0)
  %ay0 = call i32 @llvm.abs.i32(i32 %y0, i1 false)
  %m0 = call i32 @llvm.smax.i32(i32 %ax0, i32 %ay0)
  %s0 = shl i32 %m0, 0
  %r1 = or i32 %r0, %s0
  %x1 = sub i32 %d, 1
  %y1 = sub i32 1, %v3
  %ax1 = call i32 @llvm.abs.i32(i32 %x1, i1 false)
  %ay1 = call i32 @llvm.abs.i32(i32 %y1, i1 false)
  %m1 = call i32 @llvm.smax.i32(i32 %ax1, i32 %ay1)
  %s1 = shl i32 %m1, 8
  %r2 = or i32 %r1, %s1
  %x2 = sub i32 %d, 2
  %y2 = sub i32 2, %v3
  %nx2 = sub i32 0, %x2
  %ax2 = call i32 @llvm.smax.i32(i32 %x2, i32 %nx2)
  %ay2 = call i32 @llvm.abs.i32(i32 %y2, i1 false)
  %m2 = call i32 @llvm.smax.i32(i32 %ax2, i32 %ay2)
  %s2 = shl i32 %m2, 16
  %r3 = or i32 %r2, %s2
  %x3 = sub i32 %d, 3
  %y3 = sub i32 3, %v3
  %ax3 = call i32 @llvm.abs.i32(i32 %x3, i1 false)
  %ay3 = call i32 @llvm.abs.i32(i32 %y3, i1 false)
  %m3 = call i32 @llvm.smax.i32(i32 %ax3, i32 %ay3)
  %s3 = shl i32 %m3, 24
  %r4 = or i32 %r3, %s3
  store i32 %r4, ptr %mine, align 4
  ret void
}
