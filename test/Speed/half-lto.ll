; LTO inlines calls with 16-bit floats and with pointers to global memory, on
; every toolkit and reader, and has nothing to note.

; RUN: nvcc -arch=sm_90 -ptx -DKERNEL %S/Inputs/small-floats.cu -o %t.peer.ptx
; RUN: %{compile} --lto %s %S/Inputs/small-floats.cu -o %t.ptx 2>&1 | count 0
; RUN: FileCheck %s --implicit-check-not=call < %t.ptx && %{as-short}
; RUN: nvvmify compile --arch=sm_100 --emit=ptx --lto %s %S/Inputs/small-floats.cu -o - \
; RUN:   | FileCheck %s --implicit-check-not=call
; RUN: %if cuda-13.2 %{ %{compile} --lto --cuda-path=%deps/cuda-13.2 -I%cuda/include \
; RUN:   -I%cuda/include/cccl %s %S/Inputs/small-floats.cu -o - \
; RUN:   | FileCheck %s --implicit-check-not=call %}

; CHECK: mul.f16
; CHECK: add.bf16

declare half @square(half)
declare bfloat @doubled(bfloat)
declare ptr addrspace(1) @second(ptr addrspace(1))

define ptx_kernel void @k(ptr %h, ptr %b, ptr addrspace(1) %f) {
  %x = load half, ptr %h
  %square = call half @square(half %x)
  store half %square, ptr %h
  %y = load bfloat, ptr %b
  %doubled = call bfloat @doubled(bfloat %y)
  store bfloat %doubled, ptr %b
  %second = call ptr addrspace(1) @second(ptr addrspace(1) %f)
  store float 1.0, ptr addrspace(1) %second
  ret void
}
