; An offset in shared memory is used as a generic address.

; RUN: %show-ptx sm_90 %s
; FAULT-NOT: cvta
; FAULT: atom.cta.add

define i32 @f(ptr addrspace(3) %p) {
  %r = call i32 @llvm.nvvm.atomic.add.gen.i.cta(ptr addrspace(3) %p, i32 1)
  ret i32 %r
}
