; RUN: %pass(align-shared) %s | FileCheck %s

; CHECK: @words = internal addrspace(3) global [64 x i8] undef, align 4
; CHECK: @odd = internal addrspace(3) global [64 x i8] undef, align 1
; CHECK: @replaceable = weak addrspace(3) global [64 x i8] undef, align 1
; CHECK: @dynamic = external addrspace(3) global [0 x i8], align 16
; CHECK: @stricter = external addrspace(3) global [0 x i8], align 128
; CHECK: @elsewhere = external addrspace(3) global [64 x i8], align 1
@words = internal addrspace(3) global [64 x i8] undef, align 1
@odd = internal addrspace(3) global [64 x i8] undef, align 1
@replaceable = weak addrspace(3) global [64 x i8] undef, align 1
@dynamic = external addrspace(3) global [0 x i8], align 1
@stricter = external addrspace(3) global [0 x i8], align 128
@elsewhere = external addrspace(3) global [64 x i8], align 1

define void @f(i32 %i, ptr %from) {
; CHECK: store i32 1, {{.*}}, align 4
  %word = getelementptr i32, ptr addrspace(3) @words, i32 %i
  store i32 1, ptr addrspace(3) %word, align 1
; CHECK: store i32 2, {{.*}}, align 1
  %byte = getelementptr i8, ptr addrspace(3) @odd, i32 %i
  store i32 2, ptr addrspace(3) %byte, align 1
; CHECK: store i32 3, {{.*}}, align 1
  store i32 3, ptr addrspace(3) @replaceable, align 1
; CHECK: store i32 4, {{.*}}, align 1
  store i32 4, ptr addrspace(3) @elsewhere, align 1
; CHECK: call void @llvm.memcpy{{.*}}(ptr addrspace(3) align 8 %eighth, ptr align 4 %from
  %offset = shl i32 %i, 3
  %eighth = getelementptr i8, ptr addrspace(3) @dynamic, i32 %offset
  call void @llvm.memcpy(ptr addrspace(3) align 1 %eighth, ptr align 4 %from, i64 16, i1 false)
  ret void
}
