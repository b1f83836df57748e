; libNVVM may move, merge and drop a borrowed operation only as LLVM could.
; RUN: for arch in sm_90 sm_100; do nvvmify compile %s --arch=$arch --emit=ptx -o - \
; RUN:   | FileCheck %s || exit; done
; RUN: nvvmify compile %s --arch=sm_90 --emit=llvm -o - | FileCheck %s --check-prefix=IR

; A pure operation on an unchanging operand leaves the loop.
; CHECK-LABEL: .entry pure(
; CHECK:       dp4a
; CHECK:       $L__BB{{.*}}:
; CHECK-NOT:   dp4a
define ptx_kernel void @pure(ptr %out, i32 %x, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %dot = call i32 @llvm.nvvm.idp4a.s.s(i32 %x, i32 %x, i32 0)
  store volatile i32 %dot, ptr %out
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL:   .entry changing(
; CHECK-COUNT-2: %globaltimer
define ptx_kernel void @changing(ptr %out) {
  %start = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  %end = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  %time = sub i64 %end, %start
  store i64 %time, ptr %out
  ret void
}

; LLVM calls mma pure. It must still not sink to where only some lanes go.
; CHECK-LABEL: .entry whole_warp(
; CHECK:       mma.sync
; CHECK:       bra
; IR-LABEL:    @whole_warp(
; IR:          asm sideeffect "{{.*}}mma.sync{{.*}} #[[CONVERGENT:[0-9]+]]
; IR:          attributes #[[CONVERGENT]] = { convergent
define ptx_kernel void @whole_warp(ptr %out, double %x) {
  %d = call { double, double } @llvm.nvvm.mma.m8n8k4.row.col.f64(double %x, double %x, double %x, double %x)
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %keep, label %done
keep:
  store { double, double } %d, ptr %out
  br label %done
done:
  ret void
}

; The operation sees the first store, and the load sees the operation, although
; both pointers reach it as integers.
; CHECK-LABEL: .entry memory(
; CHECK:       st.global
; CHECK:       st.shared
; CHECK:       atom.sys.add
; CHECK:       mbarrier.init
; CHECK:       ld.global.{{[ub]32}}
; CHECK:       ld.shared
@state = internal addrspace(3) global i64 undef
define ptx_kernel void @memory(ptr noalias %word, ptr noalias %out) {
  store i32 1, ptr %word
  store i64 1, ptr addrspace(3) @state
  call i32 @llvm.nvvm.atomic.add.gen.i.sys(ptr %word, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @state, i32 1)
  %sum = load i32, ptr %word
  store volatile i32 %sum, ptr %out
  %bits = load i64, ptr addrspace(3) @state
  store volatile i64 %bits, ptr %out
  store i32 0, ptr %word
  ret void
}
