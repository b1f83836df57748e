; Constructors run at load, by priority, after the fix-ups of initializers that PTX can't state.
; Destructors run at unload, in the reverse order.
; REQUIRES: gpu
; RUN: %run_each_way %s -- i32:2:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; CHECK-DAG: arg0 = 123 42
; CHECK-DAG: destroyed 12345

@digits = internal addrspace(1) global i32 0
@answer = internal addrspace(1) global i32 42
@relative = internal addrspace(1) global i64 sub (i64 ptrtoint (ptr addrspace(1) @answer to i64),
                                                  i64 ptrtoint (ptr addrspace(1) @relative to i64))
@seen = internal addrspace(1) global i32 0
@format = private constant [14 x i8] c"destroyed %d\0A\00"

@llvm.global_ctors = appending global [3 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 300, ptr @three, ptr null},
  {i32, ptr, ptr} {i32 100, ptr @one, ptr null},
  {i32, ptr, ptr} {i32 200, ptr @two, ptr null}]
@llvm.global_dtors = appending global [2 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 100, ptr @five, ptr null},
  {i32, ptr, ptr} {i32 200, ptr @four, ptr null}]

declare i32 @printf(ptr, ...)

define internal i32 @append(i32 %digit) {
  %old = load i32, ptr addrspace(1) @digits
  %shifted = mul i32 %old, 10
  %new = add i32 %shifted, %digit
  store i32 %new, ptr addrspace(1) @digits
  ret i32 %new
}

; This one is folded.
define internal void @one() {
  call i32 @append(i32 1)
  ret void
}

define internal void @two() {
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %digit = add i32 %threads, 1
  call i32 @append(i32 %digit)
  %offset = load i64, ptr addrspace(1) @relative
  %address = add i64 %offset, ptrtoint (ptr addrspace(1) @relative to i64)
  %pointer = inttoptr i64 %address to ptr addrspace(1)
  %answer = load i32, ptr addrspace(1) %pointer
  store i32 %answer, ptr addrspace(1) @seen
  ret void
}

define internal void @three() {
  call i32 @append(i32 3)
  ret void
}

define internal void @four() {
  call i32 @append(i32 4)
  ret void
}

define internal void @five() {
  %all = call i32 @append(i32 5)
  call i32 (ptr, ...) @printf(ptr @format, i32 %all)
  ret void
}

define ptx_kernel void @k(ptr %out) {
  %digits = load i32, ptr addrspace(1) @digits
  store i32 %digits, ptr %out
  %seen = load i32, ptr addrspace(1) @seen
  %next = getelementptr i32, ptr %out, i32 1
  store i32 %seen, ptr %next
  ret void
}
