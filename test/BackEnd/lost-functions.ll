; A cubin of functions alone is relocatable. Where it can't be, the cause is told.

; RUN: nvvmify compile %s --arch=sm_90 -o %t.cubin 2>&1 | FileCheck %s -DCAUSE='nvJitLink would misplace'
; RUN: %if cuda-12.9 %{ nvvmify compile %s --arch=sm_90 --cuda-path=%deps/cuda-12.9 -o %t.cubin 2>&1 \
; RUN:   | FileCheck %s -DCAUSE='that needs nvJitLink 13.0' %}
; CHECK: warning: the cubin loses its functions, {{.*}}: [[CAUSE]]
; CHECK-NEXT: hint: keep them for a later link with --emit=ptx

@cell = internal addrspace(3) global i32 undef

define i32 @swap(i32 %new) {
  %old = atomicrmw xchg ptr addrspace(3) @cell, i32 %new monotonic
  ret i32 %old
}
