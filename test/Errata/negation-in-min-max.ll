; Between the loads and the store, only the three-way maximum is left.

; REQUIRES: nvdisasm
; DEFINE: %{sass} = sh -c 'nvvmify compile -o %t.cubin "$@" && %deps/cuda/bin/nvdisasm -c %t.cubin' - %s
; RUN: %show %{sass} --arch=sm_90
; RUN: %show %{sass} --arch=sm_90 --lto
; RUN: %show %{sass} --arch=sm_100
; FAULT:      LDG.E.128
; FAULT-NEXT: VIMNMX3

define ptx_kernel void @k(ptr %p) {
  %all = load <4 x i32>, ptr %p
  %a = extractelement <4 x i32> %all, i32 0
  %b = extractelement <4 x i32> %all, i32 1
  %c = extractelement <4 x i32> %all, i32 2
  %d = extractelement <4 x i32> %all, i32 3
  %negated = sub i32 0, %a
  %inner = call i32 @llvm.smax.i32(i32 %b, i32 %negated)
  %outer = call i32 @llvm.smax.i32(i32 %inner, i32 %c)
  %result = xor i32 %outer, %d
  store i32 %result, ptr %p
  ret void
}
