; DEFINE: %{refuses} = not nvvmify compile %s --arch=sm_90 -o %t.ptx 2>&1 --specialize
; DEFINE: %{says} = FileCheck %s --implicit-check-not=error: --check-prefix

; RUN: %{refuses}=f:arg0=1 | %{says}=FUNCTION
; FUNCTION: error: there is no kernel 'f' to specialize

; RUN: %{refuses}=k:arg0=256:arg1=1e39:arg2=0:arg4=1:align0=4:noalias3 | %{says}=FACTS
; FACTS: error: in {{.*}}'k': can't fix parameter 0, of type i8, to '256'
; FACTS: error: in {{.*}}'k': can't fix parameter 1, of type float, to '1e39'
; FACTS: error: in {{.*}}'k': can't fix parameter 2, of type ptr, to '0'
; FACTS: error: in {{.*}}'k': can't specialize parameter 4: the kernel has 4
; FACTS: error: in {{.*}}'k': can't specialize parameter 0: it is not a pointer
; FACTS: error: in {{.*}}'k': can't specialize parameter 3: it is not a pointer

; RUN: %{refuses}=k:arg0=-129 | %{says}=LOW
; LOW: error: in {{.*}}'k': can't fix parameter 0, of type i8, to '-129'

; RUN: %{refuses}=k:block=16x16 | %{says}=BOUNDS
; RUN: %{refuses}=exact:block=32x2 | %{says}=BOUNDS
; BOUNDS: error: in {{.*}}: the kernel can't be launched with a block of

define ptx_kernel void @k(i8 %a, float %b, ptr %p, ptr byval(i32) %v) "nvvm.maxntid"="128" {
  ret void
}

define ptx_kernel void @exact() "nvvm.reqntid"="64" {
  ret void
}

define void @f(i32 %a) {
  ret void
}
