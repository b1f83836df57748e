; A call that LTO can't inline for its types draws a note. One that is not
; inlined for another reason does not.

; RUN: echo 'extern "C" __device__ float sum(float2 V) { return V.x + V.y; }' > %t.cu
; RUN: echo 'extern "C" __device__ __noinline__ void clear(float *P) { *P = 0; }' >> %t.cu
; RUN: nvvmify compile --arch=sm_90 --lto %s %t.cu -o %t.cubin 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=clear
; RUN: %{compile} --lto %s %t.cu -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=clear

; CHECK: note: 'sum' is not inlined into 'k', since the call has other types than the definition
; CHECK-NEXT: hint: declare it with the definition's types

declare float @sum(<2 x float>)
declare void @clear(ptr)

define ptx_kernel void @k(ptr %p, ptr %q) {
  %v = load <2 x float>, ptr %p
  %sum = call float @sum(<2 x float> %v)
  store float %sum, ptr %p
  call void @clear(ptr %q)
  ret void
}
