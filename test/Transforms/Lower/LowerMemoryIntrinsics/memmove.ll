; libNVVM's memmove overwrites bytes that it has yet to read, when the length is no multiple of the
; alignment. Ours runs here on the CPU.
; RUN: %pass(lower-memory-intrinsics) %s -o %t.ll
; RUN: not grep 'call void @llvm.memmove' %t.ll
; RUN: lli %t.ll | FileCheck %s --match-full-lines
; RUN: %{both-readers}

; PTX: main(

@text = global [12 x i8] c"abcdefghijk\00", align 4
@length = global i64 7

declare i32 @puts(ptr)

define i32 @main() {
  %length = load volatile i64, ptr @length
  %later = getelementptr i8, ptr @text, i64 4
; CHECK: abcdabcdefg
  call void @llvm.memmove(ptr align 4 %later, ptr align 4 @text, i64 %length, i1 false)
  call i32 @puts(ptr @text)
; CHECK-NEXT: abcdefgdefg
  call void @llvm.memmove(ptr align 4 @text, ptr align 4 %later, i64 %length, i1 false)
  call i32 @puts(ptr @text)
; CHECK-NEXT: abcdabcdefg
  call void @llvm.memmove(ptr align 4 %later, ptr align 4 @text, i64 6, i1 false)
  call i32 @puts(ptr @text)
  ret i32 0
}
