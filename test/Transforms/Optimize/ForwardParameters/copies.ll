; RUN: %pass(forward-parameters) %s | FileCheck %s

; CHECK-LABEL: @part(
; CHECK-NEXT: getelementptr inbounds i8, ptr %s, i64 16
; CHECK-NEXT: [[PART:%.*]] = getelementptr inbounds i8, ptr %s, i64 16
; CHECK-NOT: alloca
; CHECK: getelementptr i32, ptr [[PART]], i32 %i
define i32 @part(ptr byval([16 x i32]) align 4 %s, i32 %i) {
  %copy = alloca [8 x i32]
  %again = alloca [8 x i32]
  %from = getelementptr inbounds i8, ptr %s, i64 16
  call void @llvm.memcpy(ptr %copy, ptr %from, i64 32, i1 false)
  call void @llvm.memcpy(ptr %again, ptr %copy, i64 32, i1 false)
  %p = getelementptr i32, ptr %again, i32 %i
  %x = load i32, ptr %p
  ret i32 %x
}

; CHECK-LABEL: @original_written(
; CHECK-NEXT: alloca
define i32 @original_written(ptr byval([8 x i32]) align 4 %s) {
  %copy = alloca [8 x i32]
  call void @llvm.memcpy(ptr %copy, ptr %s, i64 32, i1 false)
  store i32 0, ptr %s
  %x = load i32, ptr %copy
  ret i32 %x
}

define internal ptr @identity(ptr %p) {
  ret ptr %p
}

; CHECK-LABEL: @copies_that_stay(
; CHECK-COUNT-4: alloca
define i32 @copies_that_stay(ptr byval([8 x i32]) align 4 %s, ptr %out) {
  %written = alloca [8 x i32]
  %escapes = alloca [8 x i32]
  %aligned = alloca [8 x i32], align 16
  %longer = alloca [9 x i32]
  call void @llvm.memcpy(ptr %written, ptr %s, i64 32, i1 false)
  call void @llvm.memcpy(ptr %escapes, ptr %s, i64 32, i1 false)
  call void @llvm.memcpy(ptr %aligned, ptr %s, i64 32, i1 false)
  call void @llvm.memcpy(ptr %longer, ptr %s, i64 32, i1 false)
  %p = call ptr @identity(ptr %written)
  store i32 0, ptr %p
  store ptr %escapes, ptr %out
  %x = load i32, ptr %s
  ret i32 %x
}
