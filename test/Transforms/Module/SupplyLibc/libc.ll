; ptxas refuses any symbol that is left undefined, but for the driver's.
; RUN: %pass(supply-libc) %s | FileCheck %s
; RUN: %{both-readers}

; PTX-DAG: .extern .func {{.*}}malloc
; PTX-DAG: .extern .func free
; PTX-DAG: .extern .func __assertfail
; PTX-DAG: .extern .func {{.*}}vprintf

; CHECK: declare void @free(ptr)
; CHECK: define internal void @nvvmify___assert_fail(
; CHECK: call void @__assertfail(ptr %0, ptr %1, i32 %2, ptr %3, i64 1)
; CHECK: define internal i32 @nvvmify_memcmp(
declare void @free(ptr)
declare void @__assert_fail(ptr, ptr, i32, ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
declare ptr @memchr(ptr, i32, i64)
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare ptr @calloc(i64, i64)
declare i32 @puts(ptr)
declare i32 @putchar(i32)
declare i32 @abs(i32)
declare i64 @labs(i64)
declare i64 @llabs(i64)
declare void @abort()

@all = global [17 x ptr] [ptr @__assert_fail, ptr @memcmp, ptr @bcmp, ptr @strcmp, ptr @strncmp,
  ptr @strlen, ptr @memchr, ptr @memcpy, ptr @memmove, ptr @memset, ptr @calloc, ptr @puts,
  ptr @putchar, ptr @abs, ptr @labs, ptr @llabs, ptr @abort]

define ptx_kernel void @k(ptr %p) {
  call void @free(ptr %p)
  ret void
}
