; The modern reader would declare this variable as `.u36`.
; RUN: %pass(split-odd-accesses) %s | FileCheck %s
; RUN: %{both-readers}

@bytes = internal addrspace(3) global [8 x i8] undef, align 8

; CHECK-LABEL: @k(
; CHECK: store i32 {{.*}}, align 8
; CHECK: store i8 {{.*}}, align 4
; CHECK: load i32, {{.*}}, align 8
; CHECK: load i8, {{.*}}, align 4
; CHECK: store i64
; PTX: .entry k(
define ptx_kernel void @k(i64 %x, ptr %out) {
  %odd = trunc i64 %x to i36
  store i36 %odd, ptr addrspace(3) @bytes, align 8
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %again = load i36, ptr addrspace(3) @bytes, align 8
  %wide = zext i36 %again to i64
  store i64 %wide, ptr %out
  ret void
}
