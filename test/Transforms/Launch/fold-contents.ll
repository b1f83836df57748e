; Given contents take the place of a variant's reads of constant memory.
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s --implicit-check-not=ld.global
; CHECK: .const {{.*}}__nvvmify_address_0
; CHECK: ld.const
; CHECK: add.s32 {{.*}}, 513;

@__nvvmify_address_0 = addrspace(4) externally_initialized global ptr addrspace(1) null
@__nvvmify_contents_0 = addrspace(4) constant [8 x i8] c"\01\02\00\00abcd", align 256

define ptx_kernel void @k(ptr %out, i32 %i) {
  %address = load ptr addrspace(1), ptr addrspace(4) @__nvvmify_address_0
  %p = addrspacecast ptr addrspace(1) %address to ptr
  %first = load i32, ptr %p
  %q = getelementptr i32, ptr %p, i32 %i
  %other = load i32, ptr %q
  %sum = add i32 %first, %other
  store i32 %sum, ptr %out
  ret void
}
