; A module that needs no other input is assembled as a whole program. Relocatable
; code would have a function of its own for the slow path of a division.

; DEFINE: %{compile} = nvvmify compile %s --arch=sm_90
; RUN: %{compile} -o %t.cubin
; RUN: llvm-readelf -S %t.cubin | FileCheck %s --implicit-check-not=.text.__cuda
; CHECK: .text.k

; RUN: %{compile} -o %t.ptx && nvvmify compile %t.ptx --arch=sm_90 -o %t.linked.cubin
; RUN: llvm-readelf -S %t.linked.cubin | FileCheck %s --check-prefix=LINKED
; LINKED: .text.__cuda

; The code is ptxas's own.
; RUN: ptxas -arch=sm_90 %t.ptx -o %t.ptxas.cubin
; RUN: llvm-readelf -x .text.k %t.ptxas.cubin > %t.expected
; RUN: llvm-readelf -x .text.k %t.cubin | diff %t.expected -

; So it is for PTX that is said to be a whole program.
; RUN: nvvmify compile %t.ptx --arch=sm_90 --whole-program -o %t.whole.cubin
; RUN: llvm-readelf -x .text.k %t.whole.cubin | diff %t.expected -

; RUN: %{compile} -j3 -o %t.threads.cubin && cmp %t.cubin %t.threads.cubin

@tile = internal addrspace(3) global [64 x float] poison

define ptx_kernel void @k(ptr %p, float %x, i32 %i) {
  %quotient = fdiv float 3.0, %x
  %at = getelementptr float, ptr addrspace(3) @tile, i32 %i
  store float %quotient, ptr addrspace(3) %at
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %first = load float, ptr addrspace(3) @tile
  store float %first, ptr %p
  ret void
}
