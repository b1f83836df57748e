; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Floating-point atomicrmw fadd and fsub on float, double, half and bfloat, with sums that are exact in any order.
; THREADS: 32
; EXPECT: 44040000 c4040000 00000000 40808000 42c06020
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in2 = getelementptr inbounds i32, ptr %in, i64 2
  %v3 = load i32, ptr %in2, align 4
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me.p = getelementptr inbounds i32, ptr %in, i32 %tid
  %me = load i32, ptr %me.p, align 4
  %x = uitofp i32 %me to float
  %a = atomicrmw fadd ptr %out, float %x syncscope("device") monotonic, align 4
  %p1 = getelementptr i8, ptr %out, i64 4
  %b = atomicrmw fsub ptr %p1, float %x seq_cst, align 4
  %p2 = getelementptr i8, ptr %out, i64 8
  %g2 = addrspacecast ptr %p2 to ptr addrspace(1)
  %y = uitofp i32 %me to double
  %c = atomicrmw fadd ptr addrspace(1) %g2, double %y syncscope("block") monotonic, align 8
  %p4 = getelementptr i8, ptr %out, i64 16
  %h = uitofp i32 %me to half
  %d = atomicrmw fadd ptr %p4, half %h monotonic, align 2
  %p5 = getelementptr i8, ptr %out, i64 18
  %bf = uitofp i32 %v3 to bfloat
  %e = atomicrmw fadd ptr %p5, bfloat %bf monotonic, align 2
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
