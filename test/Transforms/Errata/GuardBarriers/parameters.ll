; RUN: %pass(guard-barriers) %s | FileCheck %s
; RUN: %{both-readers}

define internal void @sync() {
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  ret void
}

define internal i32 @read(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; What no thread stores to still comes from the read-only cache.
; CHECK-LABEL: @exchange(
; CHECK-NEXT: ptrtoint ptr %p
; CHECK-NOT: ptrtoint
; CHECK: call void @sync(){{$}}
; PTX-LABEL: .entry exchange(
; PTX: ld.global.nc
; PTX: st.global
; PTX: bar.sync
; PTX: ld.global.{{[ub]}}32
define ptx_kernel void @exchange(ptr noalias %p, ptr noalias %in) {
  %v = call i32 @read(ptr %in)
  store i32 %v, ptr %p
  call void @sync(), !noalias !0
  %w = load i32, ptr %p, !alias.scope !0
  %next = getelementptr i32, ptr %p, i32 1
  store i32 %w, ptr %next
  ret void
}

; Other threads may store here before they reach the fence.
; CHECK-LABEL: @helper(
; CHECK-NEXT: ptrtoint ptr %p
; PTX-LABEL: helper(
; PTX: ld.{{[ub]}}32
; PTX: fence
; PTX: ld.{{[ub]}}32
define i32 @helper(ptr noalias readonly %p) {
  %before = load i32, ptr %p
  fence acquire
  %after = load i32, ptr %p
  %change = sub i32 %after, %before
  ret i32 %change
}

; A shuffle orders no memory.
; CHECK-LABEL: @shuffle(
; CHECK-NOT: ptrtoint
define ptx_kernel void @shuffle(ptr noalias %p, i32 %x) {
  %v = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x, i32 1, i32 31)
  store i32 %v, ptr %p
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
