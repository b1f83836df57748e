; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A shared array typed as <4 x half> is written as two <2 x half> parts and read back whole, so no store may be dropped.
; THREADS: 32
; EXPECT: 3c005000 40005400 3c004fc0 400053c0 3c004f80 40005380 3c004f40 40005340 3c004f00 40005300 3c004ec0 400052c0 3c004e80 40005280 3c004e40 40005240 3c004e00 40005200 3c004dc0 400051c0 3c004d80 40005180 3c004d40 40005140 3c004d00 40005100 3c004cc0 400050c0 3c004c80 40005080 3c004c40 40005040 3c004c00 40005000 3c004b80 40004f80 3c004b00 40004f00 3c004a80 40004e80 3c004a00 40004e00 3c004980 40004d80 3c004900 40004d00 3c004880 40004c80 3c004800 40004c00 3c004700 40004b00 3c004600 40004a00 3c004500 40004900 3c004400 40004800 3c004200 40004600 3c004000 40004400 3c003c00 40004000
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [32 x <4 x half>] undef, align 8

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %h = uitofp i32 %me to half
  %lo = insertelement <2 x half> <half 0xH0000, half 0xH3C00>, half %h, i32 0
  %hi = fadd <2 x half> %lo, %lo
  %row = getelementptr [32 x <4 x half>], ptr addrspace(3) @tile, i32 0, i32 %tid
  store <4 x half> zeroinitializer, ptr addrspace(3) %row, align 8
  store <2 x half> %lo, ptr addrspace(3) %row, align 4
  %upper = getelementptr <2 x half>, ptr addrspace(3) %row, i32 1
  store <2 x half> %hi, ptr addrspace(3) %upper, align 4
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %peer = sub i32 31, %tid
  %src = getelementptr <4 x half>, ptr addrspace(3) @tile, i32 %peer
  %all = load <4 x half>, ptr addrspace(3) %src, align 8
  %dst = getelementptr <4 x half>, ptr %out, i32 %tid
  store <4 x half> %all, ptr %dst, align 8
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
