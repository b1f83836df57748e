; Every pointer is an i8*, and is cast where LLVM 7 needs a pointee.
; RUN: %{written} | FileCheck %s
; RUN: %{assemble}

%pair = type {i32, float}

; CHECK: declare void @takes(%pair* sret, %pair* byval align 4, i8*)
declare void @takes(ptr sret(%pair), ptr byval(%pair) align 4, ptr)

; CHECK-LABEL: @accesses(i8 addrspace(1)*, i64)
; CHECK-NEXT: [[PAIR:%.*]] = bitcast i8 addrspace(1)* %0 to %pair addrspace(1)*
; CHECK-NEXT: [[FIELD:%.*]] = getelementptr inbounds %pair, %pair addrspace(1)* [[PAIR]], i64 %1, i32 1
; CHECK-NEXT: [[OPAQUE:%.*]] = bitcast float addrspace(1)* [[FIELD]] to i8 addrspace(1)*
; CHECK-NEXT: load volatile float, float addrspace(1)* [[FIELD]], align 4
; CHECK-NEXT: [[OTHER:%.*]] = bitcast float addrspace(1)* [[FIELD]] to i16 addrspace(1)*
; CHECK-NEXT: store i16 1, i16 addrspace(1)* [[OTHER]], align 2
; CHECK-NEXT: addrspacecast i8 addrspace(1)* [[OPAQUE]] to i8*
define ptr @accesses(ptr addrspace(1) %p, i64 %i) {
  %field = getelementptr inbounds nuw %pair, ptr addrspace(1) %p, i64 %i, i32 1
  load volatile float, ptr addrspace(1) %field
  store i16 1, ptr addrspace(1) %field
  %r = addrspacecast ptr addrspace(1) %field to ptr
  ret ptr %r
}

; CHECK-LABEL: @calls(
; CHECK: call void @takes(%pair* sret {{%.*}}, %pair* byval align 4 {{%.*}}, i8* bitcast (void (%pair*, %pair*, i8*)* @takes to i8*))
; CHECK: [[CALLEE:%.*]] = bitcast i8* %0 to i32 (%pair*)*
; CHECK: call i32 [[CALLEE]](%pair* byval align 4
; CHECK: call void bitcast (i8* (i8 addrspace(1)*, i64)* @accesses to void ()*)()
define void @calls(ptr %p) {
  call void @takes(ptr sret(%pair) %p, ptr byval(%pair) align 4 %p, ptr @takes)
  call i32 %p(ptr byval(%pair) %p)
  call void @accesses()
  ret void
}

; A use may come before its definition, with either form of the pointer.
; CHECK-LABEL: @forward(
; CHECK: phi i8* [ %0, {{.*}} ], [ [[OPAQUE:%[0-9]+]],
; CHECK: load i32, i32* [[NEXT:%[0-9]+]],
; CHECK: [[NEXT]] = getelementptr i32,
; CHECK-NEXT: [[OPAQUE]] = bitcast i32* [[NEXT]] to i8*
define void @forward(ptr %first) {
entry:
  br label %head
head:
  %p = phi ptr [%first, %entry], [%next, %use]
  br label %define
use:
  %value = load i32, ptr %next
  store i8 0, ptr %next
  %done = icmp eq i32 %value, 0
  br i1 %done, label %exit, label %head
define:
  %next = getelementptr i32, ptr %p, i32 1
  br label %use
exit:
  ret void
}
