; RUN: %{assemble}

; WHAT: All four shfl.sync modes, a float shuffle and the form that also returns the in-range predicate.
; THREADS: 32
; EXPECT: 01040108 01050208 01060108 01070208 01080308 01090408 010a0508 010b0608 010c0708 010d0808 010e0908 010f0a08 01100b08 01110c08 01120d08 01130e08 00140f08 00151008 00161108 00171208 00181308 00191408 001a1508 001b1608 001c1708 001d1808 001e1908 001f1a08 00201b08 001e1c08 001f1d08 00201e08 41200000 41100000 41400000 41300000 41600000 41500000 41800000 41700000 40000000 3f800000 40800000 40400000 40c00000 40a00000 41000000 40e00000 41d00000 41c80000 41e00000 41d80000 41f00000 41e80000 42000000 41f80000 41900000 41880000 41a00000 41980000 41b00000 41a80000 41c00000 41b80000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %in15 = getelementptr inbounds i32, ptr %in, i64 15
  %v16 = load i32, ptr %in15, align 4
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %mine = getelementptr inbounds i32, ptr %out, i32 %tid
  %mine2 = getelementptr inbounds i32, ptr %mine, i32 32
  %idx = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %me, i32 %v7, i32 31)
  %up = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %me, i32 %v2, i32 0)
  %down = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %me, i32 %v3, i32 31)
  %x = uitofp i32 %me to float
  %fly = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 %v9, i32 31)
  %pair = call { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32 -1, i32 %me, i32 %v16, i32 31)
  %inside = extractvalue { i32, i1 } %pair, 1
  %flag = select i1 %inside, i32 16777216, i32 0
  %up8 = shl i32 %up, 8
  %down16 = shl i32 %down, 16
  %a = or i32 %idx, %up8
  %b = or i32 %a, %down16
  %c = or i32 %b, %flag
  store i32 %c, ptr %mine, align 4
  store float %fly, ptr %mine2, align 4
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare float @llvm.nvvm.shfl.sync.bfly.f32(i32, float, i32, i32)
declare i32 @llvm.nvvm.shfl.sync.down.i32(i32, i32, i32, i32)
declare { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32, i32, i32, i32)
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)
declare i32 @llvm.nvvm.shfl.sync.up.i32(i32, i32, i32, i32)
