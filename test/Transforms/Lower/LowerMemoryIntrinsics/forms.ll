; RUN: %pass(lower-memory-intrinsics) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @plain(
; CHECK-NEXT: call void @llvm.memcpy.p1.p3.i64(ptr addrspace(1) align 16 %global, ptr addrspace(3) align 8 %shared, i64 %n, i1 true)
; CHECK: [[N:%.*]] = zext i8 %small to i64
; CHECK-NEXT: call void @llvm.memset.p3.i64(ptr addrspace(3) %shared, i8 1, i64 [[N]], i1 false)
; PTX-LABEL: plain(
; PTX: st.volatile.global
define void @plain(ptr addrspace(1) %global, ptr addrspace(3) %shared, i64 %n, i8 %small) {
  call void @llvm.memcpy.inline(ptr addrspace(1) align 16 %global, ptr addrspace(3) align 8 %shared, i64 %n, i1 true)
  call void @llvm.memset(ptr addrspace(3) %shared, i8 1, i8 %small, i1 false)
  ret void
}

; PTX-LABEL: cluster(
; PTX: cvta.shared::cluster.u64
define void @cluster(ptr addrspace(7) %p, ptr %q, i64 %n) {
  call void @llvm.memcpy(ptr addrspace(7) %p, ptr %q, i64 %n, i1 false)
  ret void
}

; CHECK-LABEL: @pattern(
; CHECK: store i32 305419896,
define void @pattern(ptr %p, i64 %n) {
  call void @llvm.experimental.memset.pattern(ptr align 4 %p, i32 305419896, i64 %n, i1 false)
  ret void
}

; CHECK-LABEL: @by_element(
; CHECK: store atomic i32 16843009, ptr {{%.*}} unordered
; CHECK: icmp ugt ptr %p, %q
; CHECK: load atomic i64, ptr {{%.*}} unordered
; PTX-LABEL: by_element(
; PTX: st.relaxed.sys.b32
; PTX: ld.relaxed.sys.b64
; PTX: st.relaxed.sys.b64
define void @by_element(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 1, i64 %n, i32 4)
  call void @llvm.memmove.element.unordered.atomic(ptr align 8 %p, ptr align 8 %q, i64 %n, i32 8)
  ret void
}

; The result derives from the pointer, so that its address space stays known.
; CHECK-LABEL: @pointers(
; CHECK: and i64 {{%.*}}, -16
; CHECK: %masked = getelementptr i8, ptr %p,
; CHECK: [[OFFSET:%.*]] = load i32,
; CHECK: %r = getelementptr i8, ptr %masked, i32 [[OFFSET]]
define ptr @pointers(ptr %p) {
  %masked = call ptr @llvm.ptrmask(ptr %p, i64 -16)
  %r = call ptr @llvm.load.relative(ptr %masked, i32 8)
  ret ptr %r
}
