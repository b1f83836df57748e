// The C functions that SupplyLibc.cpp supplies, as a string of LLVM IR.

R"(
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @vprintf(ptr, ptr)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)

define void @abort() {
  call void @llvm.trap()
  unreachable
}

define void @__cxa_pure_virtual() {
  call void @llvm.trap()
  unreachable
}

define void @__cxa_deleted_virtual() {
  call void @llvm.trap()
  unreachable
}

; C++'s operators new and delete: plain and for arrays, with and without a size.
define ptr @_Znwm(i64 %size) {
  %p = call ptr @malloc(i64 %size)
  ret ptr %p
}

define ptr @_Znam(i64 %size) {
  %p = call ptr @malloc(i64 %size)
  ret ptr %p
}

define void @_ZdlPv(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define void @_ZdaPv(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define void @_ZdlPvm(ptr %p, i64 %size) {
  call void @free(ptr %p)
  ret void
}

define void @_ZdaPvm(ptr %p, i64 %size) {
  call void @free(ptr %p)
  ret void
}

define void @__assert_fail(ptr %text, ptr %file, i32 %line, ptr %function) {
  call void @__assertfail(ptr %text, ptr %file, i32 %line, ptr %function, i64 1)
  call void @llvm.trap()
  unreachable
}

define i32 @abs(i32 %x) {
  %r = call i32 @llvm.abs(i32 %x, i1 false)
  ret i32 %r
}

define i64 @labs(i64 %x) {
  %r = call i64 @llvm.abs(i64 %x, i1 false)
  ret i64 %r
}

define i64 @llabs(i64 %x) {
  %r = call i64 @llvm.abs(i64 %x, i1 false)
  ret i64 %r
}

define ptr @calloc(i64 %count, i64 %size) {
entry:
  %product = call {i64, i1} @llvm.umul.with.overflow(i64 %count, i64 %size)
  %bytes = extractvalue {i64, i1} %product, 0
  %overflow = extractvalue {i64, i1} %product, 1
  br i1 %overflow, label %fail, label %allocate
allocate:
  %p = call ptr @malloc(i64 %bytes)
  %failed = icmp eq ptr %p, null
  br i1 %failed, label %fail, label %clear
clear:
  call void @llvm.memset(ptr %p, i8 0, i64 %bytes, i1 false)
  ret ptr %p
fail:
  ret ptr null
}

define ptr @memcpy(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy(ptr %to, ptr %from, i64 %n, i1 false)
  ret ptr %to
}

define ptr @memmove(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memmove(ptr %to, ptr %from, i64 %n, i1 false)
  ret ptr %to
}

define ptr @memset(ptr %to, i32 %c, i64 %n) {
  %byte = trunc i32 %c to i8
  call void @llvm.memset(ptr %to, i8 %byte, i64 %n, i1 false)
  ret ptr %to
}

; Compares up to n bytes, and stops after a NUL if asked.
define i32 @compare.bytes(ptr %a, ptr %b, i64 %n, i1 %strings) {
entry:
  br label %head
head:
  %i = phi i64 [0, %entry], [%next, %same]
  %done = icmp eq i64 %i, %n
  br i1 %done, label %equal, label %body
body:
  %pa = getelementptr i8, ptr %a, i64 %i
  %pb = getelementptr i8, ptr %b, i64 %i
  %x = load i8, ptr %pa
  %y = load i8, ptr %pb
  %differs = icmp ne i8 %x, %y
  br i1 %differs, label %different, label %same
same:
  %next = add i64 %i, 1
  %nul = icmp eq i8 %x, 0
  %end = and i1 %nul, %strings
  br i1 %end, label %equal, label %head
different:
  %wx = zext i8 %x to i32
  %wy = zext i8 %y to i32
  %difference = sub i32 %wx, %wy
  ret i32 %difference
equal:
  ret i32 0
}

define i32 @memcmp(ptr %a, ptr %b, i64 %n) {
  %r = call i32 @compare.bytes(ptr %a, ptr %b, i64 %n, i1 false)
  ret i32 %r
}

define i32 @bcmp(ptr %a, ptr %b, i64 %n) {
  %r = call i32 @compare.bytes(ptr %a, ptr %b, i64 %n, i1 false)
  ret i32 %r
}

define i32 @strncmp(ptr %a, ptr %b, i64 %n) {
  %r = call i32 @compare.bytes(ptr %a, ptr %b, i64 %n, i1 true)
  ret i32 %r
}

define i32 @strcmp(ptr %a, ptr %b) {
  %r = call i32 @compare.bytes(ptr %a, ptr %b, i64 -1, i1 true)
  ret i32 %r
}

define ptr @memchr(ptr %s, i32 %c, i64 %n) {
entry:
  %byte = trunc i32 %c to i8
  br label %head
head:
  %i = phi i64 [0, %entry], [%next, %body]
  %done = icmp eq i64 %i, %n
  br i1 %done, label %missing, label %body
body:
  %p = getelementptr i8, ptr %s, i64 %i
  %x = load i8, ptr %p
  %next = add i64 %i, 1
  %hit = icmp eq i8 %x, %byte
  br i1 %hit, label %found, label %head
found:
  ret ptr %p
missing:
  ret ptr null
}

define i64 @strlen(ptr %s) {
  %end = call ptr @memchr(ptr %s, i32 0, i64 -1)
  %to = ptrtoint ptr %end to i64
  %from = ptrtoint ptr %s to i64
  %length = sub i64 %to, %from
  ret i64 %length
}

define i32 @puts(ptr %s) {
  %format = alloca [4 x i8]
  %arguments = alloca ptr
  store [4 x i8] c"%s\0A\00", ptr %format
  store ptr %s, ptr %arguments
  %r = call i32 @vprintf(ptr %format, ptr %arguments)
  ret i32 %r
}

define i32 @putchar(i32 %c) {
  %format = alloca [3 x i8]
  %arguments = alloca i32, align 8
  store [3 x i8] c"%c\00", ptr %format
  store i32 %c, ptr %arguments
  call i32 @vprintf(ptr %format, ptr %arguments)
  ret i32 %c
}
)"
