; libNVVM reads the constant instead of its copy, with the wrong alignment or address space.
; RUN: %pass(hide-copied-constants) %s | FileCheck %s
; RUN: %{both-readers}

@table = private constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]

; CHECK-LABEL: @misaligned(
; CHECK: asm "", "=l,0"
; PTX-LABEL: misaligned(
; PTX-COUNT-4: ld.local.{{[ub]}}8
define i32 @misaligned(i32 %i) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr align 4 %copy, ptr align 4 @table, i64 16, i1 false)
  %p = getelementptr i8, ptr %copy, i32 %i
  %r = load i32, ptr %p, align 1
  ret i32 %r
}

; CHECK-LABEL: @local(
; CHECK: asm "", "=l,0"
; PTX-LABEL: local(
; PTX: st.local
; PTX: ld.local
define i32 @local(i32 %i) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr align 4 %copy, ptr align 4 @table, i64 16, i1 false)
  %local = addrspacecast ptr %copy to ptr addrspace(5)
  %p = getelementptr i32, ptr addrspace(5) %local, i32 %i
  %r = load i32, ptr addrspace(5) %p
  ret i32 %r
}

; CHECK-LABEL: @harmless(
; CHECK-NOT: asm
; CHECK: ret
; PTX-LABEL: harmless(
; PTX-NOT: .local
define i32 @harmless(i32 %i) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy(ptr align 4 %copy, ptr align 4 @table, i64 16, i1 false)
  %p = getelementptr i32, ptr %copy, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}
