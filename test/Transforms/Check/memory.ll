; RUN: not nvvmify check --arch=sm_80 - < %s 2>&1 | %exactly %s

@shared = addrspace(3) global i32 undef
@points_to_shared = global ptr addrspacecast (ptr addrspace(3) @shared to ptr)
@computed = addrspace(4) constant i32 ptrtoint (ptr @per_thread to i32)
@per_thread = thread_local global i32 0
@on_stack = addrspace(5) global i32 0
@managed = global i32 0
@llvm.list = appending global [1 x i32] [i32 1]
@a.b = global i32 0
@"_$a$2Eb" = global i32 0

define void @spaces(ptr addrspace(2) %unknown, ptr addrspace(4) %constant, ptr addrspace(6) %tensor,
                    ptr addrspace(7) %cluster) {
  store i32 0, ptr addrspace(2) %unknown
  store i32 0, ptr addrspace(4) %constant
  store i32 0, ptr addrspace(6) %tensor
  store i32 0, ptr addrspace(7) %cluster
  ret void
}

define void @copy(ptr addrspace(1) byval(i32) %p) {
  ret void
}

define void @clear(ptr addrspace(4) %constant, i64 %n) {
  call void @llvm.memset(ptr addrspace(4) %constant, i8 0, i64 %n, i1 false)
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @managed, !"managed", i32 1}

; CHECK: <stdin>: error: the initializer of 'points_to_shared' holds the address of the shared variable 'shared', which differs from kernel to kernel
; CHECK:   hint: take the address in the kernel
; CHECK: <stdin>: error: the initializer of 'computed' is more than an address plus a positive offset
; CHECK:   hint: put the variable in global memory, where it can be computed at load time
; CHECK: <stdin>: error: in function 'spaces': cluster shared memory, address space 7, needs sm_90 or newer, and the target is sm_80
; CHECK:   hint: compile for a newer arch
; CHECK: <stdin>: error: 'a.b' would be '_$a$2Eb' in PTX, which is taken
; CHECK:   hint: rename one of them
; CHECK: <stdin>: error: the managed variable 'managed' is not in global memory
; CHECK:   hint: put it in address space 1
; CHECK: <stdin>: error: the variable 'per_thread' is thread-local, and a GPU has no such storage
; CHECK:   hint: use a local variable, or an array indexed by the thread
; CHECK: <stdin>: error: the variable 'on_stack' is in address space 5, where PTX has no variables
; CHECK:   hint: use 1 for global, 3 for shared or 4 for constant memory, or an alloca for a thread's own
; CHECK: <stdin>: error: the variable 'llvm.list' has appending linkage, which CUDA's linker lacks
; CHECK:   hint: give it another linkage
; CHECK: <stdin>: error: in function 'spaces': store can't use address space 2
; CHECK:   hint: use 0 for generic, 1 for global, 3 for shared, 4 for constant or 5 for local memory
; CHECK: <stdin>: error: in function 'spaces': device code can't store to constant memory, address space 4
; CHECK:   hint: put the variable in global memory
; CHECK: <stdin>: error: in function 'spaces': store can't use address space 6
; CHECK:   hint: only the tcgen05 intrinsics reach tensor memory
; CHECK: <stdin>: error: in function 'copy': a byval parameter is a thread's own copy, so it can't be in address space 1
; CHECK:   hint: use a generic pointer
; CHECK: <stdin>: error: in function 'clear': device code can't store to constant memory, address space 4
; CHECK:   hint: put the variable in global memory
