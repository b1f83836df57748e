; An instruction that is newer than the toolkit is named. Others work on all.
; REQUIRES: cuda-12.2, cuda-12.4
; RUN: not nvvmify compile %s --arch=sm_90 --cuda-path=%deps/cuda-12.2 -o %t.ptx 2>&1 | FileCheck %s
; RUN: nvvmify compile %s --arch=sm_90 --cuda-path=%deps/cuda-12.4 -o %t.cubin
; RUN: %python %root/tools/dev/intrinsics/sweep.py --sample=60 --arch=sm_75 \
; RUN:   --flag=--cuda-path=%deps/cuda-12.2

; CHECK: error: 'llvm.nvvm.fence.proxy.tensormap_generic.release.gpu' in '{{.*}}' needs PTX 8.3, but libNVVM of CUDA 12.2 at '{{.*}}' writes PTX 8.2
; CHECK-NEXT: hint: point --cuda-path to a newer toolkit

define ptx_kernel void @k() {
  call void @llvm.nvvm.fence.proxy.tensormap_generic.release.gpu()
  ret void
}
