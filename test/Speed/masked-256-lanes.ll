; A wide mask never becomes one integer, and no phi holds the whole vector.

; RUN: nvvmify compile --arch=sm_90 --emit=llvm %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=i256 --implicit-check-not='phi <'
; RUN: nvcc -arch=sm_90 -ptx %S/Inputs/masked.cu -o %t.peer.ptx
; RUN: %{compile} %s -o %t.ptx && %{as-short}

; CHECK-COUNT-256: phi float

define ptx_kernel void @k(ptr noalias %out, ptr noalias %in, i32 %n) {
  %first = insertelement <256 x i32> poison, i32 %n, i32 0
  %limit = shufflevector <256 x i32> %first, <256 x i32> poison, <256 x i32> zeroinitializer
  %lanes = call <256 x i32> @llvm.stepvector()
  %mask = icmp slt <256 x i32> %lanes, %limit
  %v = call <256 x float> @llvm.masked.load(ptr align 4 %in, <256 x i1> %mask, <256 x float> zeroinitializer)
  %w = fadd <256 x float> %v, %v
  call void @llvm.masked.store(<256 x float> %w, ptr align 4 %out, <256 x i1> %mask)
  ret void
}
