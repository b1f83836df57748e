; Before sm_70 PTX has no orderings, only membar.
; RUN: %pass(lower-atomics;arch=sm_60) %s | FileCheck %s --implicit-check-not=asm
; RUN: %if cuda-12.9 %{ \
; RUN:   nvvmify compile %s --arch=sm_60 --cuda-path=%deps/cuda-12.9 -o %t.cubin %}

define i32 @f(ptr %p) {
; CHECK: asm sideeffect "membar.gl;"
; CHECK: asm sideeffect "atom.gpu.add.u32
; CHECK: asm sideeffect "membar.gl;"
  atomicrmw add ptr %p, i32 1 syncscope("device") acq_rel
; CHECK: asm sideeffect "membar.cta;"
; CHECK: asm sideeffect "st.volatile.b32
  store atomic i32 0, ptr %p syncscope("block") release, align 4
; CHECK: asm sideeffect "ld.volatile.b32
; CHECK: asm sideeffect "membar.sys;"
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}
