; RUN: %pass(mark-read-only-loads) %s | FileCheck %s

@tile = addrspace(3) global i32 undef

declare void @unknown()

; CHECK-LABEL: @unwritten(
; CHECK: %x = load i32, ptr %from, align 4, !invariant.load
define ptx_kernel void @unwritten(ptr %to, ptr %from) {
  store i32 0, ptr addrspace(3) @tile
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  ret void
}

; CHECK-LABEL: @written_before(
; CHECK: %x = load i32, ptr %from, align 4, !alias.scope !{{[0-9]+$}}
define ptx_kernel void @written_before(ptr %to, ptr %from) {
  store i32 0, ptr %to
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  ret void
}

; CHECK-LABEL: @called_after(
; CHECK: %x = load i32, ptr %from, align 4, !alias.scope !{{[0-9]+$}}
define ptx_kernel void @called_after(ptr %to, ptr %from) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  call void @unknown()
  ret void
}

; CHECK-LABEL: @acquired(
; CHECK: %x = load i32, ptr %from, align 4, !alias.scope !{{[0-9]+$}}
define ptx_kernel void @acquired(ptr %to, ptr %from) {
  fence acquire
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  ret void
}

; CHECK-LABEL: @in_loop(
; CHECK: %x = load i32, ptr %from, align 4, !alias.scope !{{[0-9]+$}}
define ptx_kernel void @in_loop(ptr %to, ptr %from) {
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  br i1 false, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @undeclared(
; CHECK: %x = load i32, ptr %from, align 4, !alias.scope !{{[0-9]+$}}
define ptx_kernel void @undeclared(ptr %to, ptr %from) {
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  ret void
}

; CHECK-LABEL: @no_kernel(
; CHECK: %x = load i32, ptr %from, align 4, !alias.scope !{{[0-9]+$}}
define void @no_kernel(ptr %to, ptr %from) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %from, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  ret void
}

; CHECK-LABEL: @maybe_shared(
; CHECK: %x = load i32, ptr %any, align 4, !alias.scope !{{[0-9]+$}}
define ptx_kernel void @maybe_shared(ptr %to, ptr %from) {
  %any = load ptr, ptr %from
  store i32 0, ptr addrspace(3) @tile
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %x = load i32, ptr %any, !alias.scope !2
  store i32 %x, ptr %to, !noalias !2
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
