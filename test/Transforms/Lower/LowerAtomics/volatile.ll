; Each volatile atomic reaches the machine code.
; RUN: %{both-readers}
; RUN: nvvmify compile --arch=sm_90 %s -o %t.cubin
; RUN: %if nvdisasm %{ %deps/cuda/bin/nvdisasm %t.cubin | FileCheck %s --check-prefix=SASS %}

; PTX-LABEL: .entry relaxed(
; PTX-COUNT-3: ld.mmio.relaxed.sys.global.b32
; PTX-COUNT-2: st.mmio.relaxed.sys.global.b32
; SASS-LABEL: .text.relaxed:
; SASS-COUNT-3: LDG
; SASS-COUNT-2: STG
define ptx_kernel void @relaxed(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %dead = load atomic volatile i32, ptr addrspace(1) %p monotonic, align 4
  %a = load atomic volatile i32, ptr addrspace(1) %p monotonic, align 4
  %b = load atomic volatile i32, ptr addrspace(1) %p monotonic, align 4
  %change = sub i32 %a, %b
  store atomic volatile i32 1, ptr addrspace(1) %out monotonic, align 4
  store atomic volatile i32 %change, ptr addrspace(1) %out monotonic, align 4
  ret void
}

; PTX-LABEL: ordered(
; PTX: ld.volatile.b64
; PTX: fence.acq_rel.gpu
; PTX: fence.acq_rel.cta
; PTX: st.volatile.shared.b64
; PTX: atom.relaxed.gpu.or.b32
define void @ordered(ptr %p, ptr addrspace(3) %q) {
  %v = load atomic volatile i64, ptr %p syncscope("device") acquire, align 8
  store atomic volatile i64 %v, ptr addrspace(3) %q syncscope("block") release, align 8
  atomicrmw volatile or ptr %p, i32 0 syncscope("device") monotonic
  ret void
}

; PTX-LABEL: wide(
; PTX: ld.volatile.b128
; PTX: st.mmio.relaxed.sys.global.b128
define void @wide(ptr %p, ptr addrspace(1) %q) {
  %v = load atomic volatile i128, ptr %p monotonic, align 16
  store atomic volatile i128 %v, ptr addrspace(1) %q monotonic, align 16
  ret void
}
