; printf, variadic functions, the heap, and the C functions that we supply.
; REQUIRES: gpu
; RUN: %run_each_way %s -- i32=7 i32:12:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; CHECK:      7 -1 255 1 2.50 0.50 1.50 text 123456789012
; CHECK-NEXT: constant memory
; CHECK-NEXT: text
; CHECK-NEXT: A
; CHECK-NEXT: arg1 = 1010 2020 7 0 1 4 -32 0 2 32 3 7

@format = private constant [37 x i8] c"%d %d %d %d %.2f %.2f %.2f %s %lld\0A\00\00"
@bare = private addrspace(4) constant [17 x i8] c"constant memory\0A\00"
@text = private addrspace(1) constant [5 x i8] c"text\00"
@other = private constant [5 x i8] c"teXt\00"

declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare i32 @putchar(i32)
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare i64 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @memchr(ptr, i32, i64)
declare float @fmodf(float, float)
declare i32 @abs(i32)

; Sums an i32, a double and an i64, and then the i32 again from a copy of the list.
define internal i32 @sum(i32 %scale, ...) noinline {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start(ptr %list)
  call void @llvm.va_copy(ptr %copy, ptr %list)
  %a = va_arg ptr %list, i32
  %b = va_arg ptr %list, double
  %c = va_arg ptr %list, i64
  %d = va_arg ptr %copy, i32
  call void @llvm.va_end(ptr %list)
  %b32 = fptosi double %b to i32
  %c32 = trunc i64 %c to i32
  %ab = add i32 %a, %b32
  %cd = add i32 %c32, %d
  %all = add i32 %ab, %cd
  %result = mul i32 %all, %scale
  ret i32 %result
}
@indirect = global ptr @sum

define internal void @put(ptr %out, i32 %index, i32 %value) {
  %p = getelementptr i32, ptr %out, i32 %index
  store i32 %value, ptr %p
  ret void
}

define ptx_kernel void @k(i32 %n, ptr %out) {
  %text = addrspacecast ptr addrspace(1) @text to ptr
  call i32 (ptr, ...) @printf(ptr @format, i32 %n, i8 -1, i8 zeroext -1, i1 true, float 2.5,
      half 0.5, double 1.5, ptr addrspace(1) @text, i64 123456789012)
  call i32 (ptr addrspace(4)) @printf(ptr addrspace(4) @bare)
  call i32 @puts(ptr %text)
  call i32 @putchar(i32 65)
  call i32 @putchar(i32 10)

  %direct = call i32 (i32, ...) @sum(i32 1, i32 %n, double 96.0, i64 900)
  call void @put(ptr %out, i32 0, i32 %direct)
  %callee = load volatile ptr, ptr @indirect
  %through = call i32 (i32, ...) %callee(i32 2, i32 %n, double 96.0, i64 900)
  call void @put(ptr %out, i32 1, i32 %through)

  %heap = call ptr @malloc(i64 64)
  store volatile i32 %n, ptr %heap
  %kept = load volatile i32, ptr %heap
  call void @put(ptr %out, i32 2, i32 %kept)
  call void @free(ptr %heap)
  %cleared = call ptr @calloc(i64 16, i64 4)
  %zero = load volatile i32, ptr %cleared
  call void @put(ptr %out, i32 3, i32 %zero)
  %huge = call ptr @calloc(i64 4294967296, i64 4294967296)
  %refused = icmp eq ptr %huge, null
  %refused32 = zext i1 %refused to i32
  call void @put(ptr %out, i32 4, i32 %refused32)

  %length = call i64 @strlen(ptr %text)
  %length32 = trunc i64 %length to i32
  call void @put(ptr %out, i32 5, i32 %length32)
  %less = call i32 @strcmp(ptr @other, ptr %text)
  call void @put(ptr %out, i32 6, i32 %less)
  %same = call i32 @strncmp(ptr @other, ptr %text, i64 2)
  call void @put(ptr %out, i32 7, i32 %same)
  %found = call ptr @memchr(ptr %text, i32 120, i64 4)
  %to = ptrtoint ptr %found to i32
  %from = ptrtoint ptr %text to i32
  %position = sub i32 %to, %from
  call void @put(ptr %out, i32 8, i32 %position)
  %more = call i32 @memcmp(ptr %text, ptr @other, i64 4)
  call void @put(ptr %out, i32 9, i32 %more)
  %float = sitofp i32 %n to float
  %rest = call float @fmodf(float %float, float 4.0)
  %rest32 = fptosi float %rest to i32
  call void @put(ptr %out, i32 10, i32 %rest32)
  %negative = sub i32 0, %n
  %magnitude = call i32 @abs(i32 %negative)
  call void @put(ptr %out, i32 11, i32 %magnitude)
  ret void
}
