; A failed assertion, in glibc's spelling, prints its place and fails the launch.
; REQUIRES: gpu
; RUN: not nvvmify run %s -- i32=0 2>&1 | FileCheck %s
; RUN: nvvmify run %s -- i32=1

; CHECK-DAG: kernel.c:12: k: block: [0,0,0], thread: [0,0,0] Assertion `n != 0` failed.
; CHECK-DAG: error: {{.*}}assert

@text = private constant [7 x i8] c"n != 0\00"
@file = private constant [9 x i8] c"kernel.c\00"
@function = private constant [2 x i8] c"k\00"

declare void @__assert_fail(ptr, ptr, i32, ptr) noreturn

define ptx_kernel void @k(i32 %n) {
  %holds = icmp ne i32 %n, 0
  br i1 %holds, label %done, label %fail
fail:
  call void @__assert_fail(ptr @text, ptr @file, i32 12, ptr @function)
  unreachable
done:
  ret void
}
