; RUN: %pass(widen-accesses) %s | FileCheck %s
; RUN: nvvmify compile %s --arch=sm_90 --emit=ptx -o - | FileCheck %s --check-prefix=PTX

; Each side keeps its alignment, and all loads come before the stores.
; CHECK-LABEL: @uneven(
; CHECK: load i32, ptr %{{.*}}, align 16
; CHECK: load i32, ptr %{{.*}}, align 4
; CHECK: load i32, ptr %{{.*}}, align 8
; CHECK: load i32, ptr %{{.*}}, align 4
; CHECK-COUNT-4: store i32 %{{.*}}, align 2
; CHECK-NEXT: ret void
; PTX-LABEL: .entry uneven(
; PTX: ld.global.v4.u32
define ptx_kernel void @uneven(ptr %to, ptr %from) {
  call void @llvm.memmove(ptr align 2 %to, ptr align 16 %from, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-COUNT-6: call void @llvm.memcpy
define void @kept(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy(ptr align 8 %to, ptr align 16 %from, i64 16, i1 false)
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
  call void @llvm.memcpy(ptr align 4 %to, ptr align 16 %from, i64 16, i1 true)
  call void @llvm.memcpy(ptr align 4 %to, ptr align 16 %from, i64 18, i1 false)
  call void @llvm.memcpy(ptr align 4 %to, ptr align 16 %from, i64 128, i1 false)
  call void @llvm.memcpy(ptr align 4 %to, ptr align 16 %from, i64 %n, i1 false)
  ret void
}
