; REQUIRES: gpu
; RUN: nvvmify run %s --grid=8 --cluster=4 -- i32:8:print | FileCheck %s
; RUN: not nvvmify run %s --grid=3 --cluster=2 -- i32:3 2>&1 | FileCheck %s --check-prefix=UNEVEN
; CHECK:  arg0 = 0 1 2 3 0 1 2 3
; UNEVEN: hint: the grid must be a multiple of the cluster, 2x1x1

define ptx_kernel void @ranks(ptr %out) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %p = getelementptr i32, ptr %out, i32 %block
  store i32 %rank, ptr %p
  ret void
}
