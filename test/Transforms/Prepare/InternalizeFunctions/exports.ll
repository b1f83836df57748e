; RUN: %pass(internalize-functions;whole-program) %s | FileCheck %s
; RUN: %pass(internalize-functions) %s | not grep internal
; RUN: not nvvmify compile %s --arch=sm_90 --whole-program --relocatable -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REFUSED

; REFUSED: option 'whole-program' removes functions, which 'relocatable' must keep

; CHECK: @variable = addrspace(1) global
@variable = addrspace(1) global i32 0
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"

; CHECK: define internal void @helper(
define void @helper() {
  ret void
}

; CHECK: define void @used(
define void @used() {
  ret void
}

; CHECK: define void @from_assembly(
define void @from_assembly() {
  ret void
}

; CHECK: define ptx_kernel void @k(
define ptx_kernel void @k() {
  call void @helper()
  call void asm sideeffect "call.uni from_assembly, ();", ""()
  ret void
}
