; ptxas makes a loop of a 16-bit atomic, and then misreads where a register is live. Whether that
; crashes it depends on the code around.

; RUN: %show-cubin sm_90 %s -g
; FAULT: the compiler crashed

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
