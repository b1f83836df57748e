; Each fact shows in the PTX: the loop and its test go, the accesses become wide,
; and the load goes through the read-only cache.

; DEFINE: %{facts} = --specialize=k:arg2=4:block=64:align0=16:align1=16:noalias0:noalias1
; DEFINE: %{compile} = nvvmify compile --arch=sm_90
; RUN: %{compile} %s %{facts} -o %t.ptx
; RUN: FileCheck %s --implicit-check-not=bra < %t.ptx
; CHECK: .param .u32 k_param_2
; CHECK: .reqntid 64, 1, 1
; CHECK: ld.global.nc.v4
; CHECK: st.global.v4

; RUN: %{compile} %s --emit=ptx -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=.v4
; PLAIN: bra

; The legal module keeps its facts, and takes no others.
; RUN: %{compile} %s %{facts} --emit=llvm -o %t.ll
; RUN: %{compile} %t.ll --emit=ptx -o - | diff %t.ptx -
; RUN: %{compile} %t.ll %{facts} --emit=ptx -o - | diff %t.ptx -
; RUN: not %{compile} %t.ll --specialize=k:arg2=5 -o %t.ptx 2>&1 | FileCheck %s --check-prefix=AGAIN
; AGAIN: error: {{.*}}the kernel is already specialized otherwise

define ptx_kernel void @k(ptr %to, ptr %from, i32 %n) {
entry:
  %thread = call i32 @thread()
  %first = mul nuw nsw i32 %thread, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = add nuw nsw i32 %first, %i
  %source = getelementptr inbounds float, ptr %from, i32 %at
  %target = getelementptr inbounds float, ptr %to, i32 %at
  %value = load float, ptr %source
  store float %value, ptr %target
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define internal i32 @thread() {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %x
}
