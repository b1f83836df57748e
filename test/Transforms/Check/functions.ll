; RUN: not nvvmify check --arch=sm_80 - < %s 2>&1 | %exactly %s

@chosen = ifunc void (), ptr @resolver

declare ptx_kernel void @elsewhere()
declare void @__cxa_throw(ptr, ptr, ptr)
declare void @llvm.no.such.thing()
declare void @llvm.nvvm.no.such.thing()

define ptr @resolver() {
  ret ptr null
}

define ptx_kernel void @large(ptr byval([32765 x i8]) %p) {
  ret void
}

define ptx_kernel void @bounds() "nvvm.maxntid"="many" "nvvm.cluster_dim"="2" {
  ret void
}

define void @collected() gc "shadow-stack" {
  ret void
}

define void @calls(ptr %p) {
  call void @chosen()
  call void @elsewhere()
  call void @llvm.no.such.thing()
  call void @llvm.nvvm.no.such.thing()
  call void @llvm.set.rounding(i32 0)
  call void %p() ["deopt"()]
  call void asm sideeffect "", "{ax}"(i32 0)
  call void @__cxa_throw(ptr %p, ptr null, ptr null)
  ret void
}

define i32 @jumps(ptr %p) {
  store ptr blockaddress(@jumps, %a), ptr %p
  store volatile ptr blockaddress(@jumps, %b), ptr %p
  %target = load volatile ptr, ptr %p
  indirectbr ptr %target, [label %a, label %b]
a:
  ret i32 1
b:
  ret i32 2
}

; CHECK: <stdin>: error: in function 'large': the kernel's parameters take 32765 bytes, and sm_80 allows 32764
; CHECK:   hint: pass large data through a pointer to global memory
; CHECK: <stdin>: error: in function 'calls': inline PTX has the constraint '{ax}' on an operand of type i32
; CHECK:   hint: use b, h, r, l, q, f or d for a register that holds the operand, or n for a constant
; CHECK: <stdin>: error: in function 'bounds': the attribute 'nvvm.maxntid' has the value 'many'
; CHECK:   hint: give up to three numbers, separated by commas
; CHECK: <stdin>: error: in function 'bounds': a kernel with clusters needs sm_90 or newer, and the target is sm_80
; CHECK:   hint: compile for a newer arch, or remove the cluster dimensions
; CHECK: <stdin>: error: in function 'collected': PTX has no prefix data, prologue data or garbage collector
; CHECK:   hint: remove it from the function
; CHECK: <stdin>: error: in function 'calls': the kernel 'elsewhere' is called, but is not defined in this module
; CHECK:   hint: compile its module together with this one, or call a device function
; CHECK: <stdin>: error: in function 'calls': 'llvm.no.such.thing' is an intrinsic of neither LLVM 22 nor NVVM
; CHECK:   hint: check the name, or use inline PTX
; CHECK: <stdin>: error: in function 'calls': 'llvm.nvvm.no.such.thing' is an intrinsic of neither LLVM 22 nor NVVM
; CHECK:   hint: check the name, or use inline PTX
; CHECK: <stdin>: error: in function 'calls': the intrinsic 'llvm.set.rounding' can't be compiled for a GPU
; CHECK:   hint: express it with other operations
; CHECK: <stdin>: error: in function 'calls': a call with the operand bundle 'deopt' can't be compiled for a GPU
; CHECK:   hint: express it with other operations
; CHECK: <stdin>: error: in function 'calls': a GPU has no exceptions to throw
; CHECK:   hint: build without exceptions, and report errors in a value or with llvm.trap
; CHECK: <stdin>: error: in function 'jumps': PTX can't take the address of a label
; CHECK:   hint: use a switch
; CHECK: <stdin>: error: in function 'jumps': PTX has no 'indirectbr'
; CHECK:   hint: use a switch
; CHECK: <stdin>: error: 'chosen' is an alias or an ifunc that can't be resolved at compile time
; CHECK:   hint: use a function pointer
