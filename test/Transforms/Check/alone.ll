; Run by itself, the checker refuses what the other passes would have lowered, and changes nothing.
; RUN: not %pass(check) %s 2>&1 | FileCheck %s
; RUN: nvvmify check --arch=sm_90 %s 2>&1 | count 0

define void @f(ptr %p, float %x, bfloat %y) {
; CHECK: 'frem' can't be compiled for a GPU
  frem float %x, %x
; CHECK: 'fadd' on bfloat can't be compiled for a GPU
  fadd bfloat %y, %y
; CHECK: the intrinsic 'llvm.exp.f32' can't be compiled for a GPU
  call float @llvm.exp(float %x)
; CHECK: this atomic atomicrmw can't be compiled for a GPU
  atomicrmw add ptr %p, i32 1 acquire
  ret void
}
