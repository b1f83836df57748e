; A function that is defined, or that has another signature, is the user's.
; RUN: %pass(supply-libc) %s | FileCheck %s
; RUN: env PTXAS=-c %ptx sm_90 %s | FileCheck %s --check-prefix=PTX

; CHECK: declare i32 @log(ptr)
; PTX: .extern .func {{.*}} log
declare i32 @log(ptr)

; CHECK: define internal double @sin(
define internal double @sin(double %x) noinline {
  ret double 5.0
}

; The legacy reader would take this call for libm's, and store 0.
; PTX-LABEL: .entry k(
; PTX: 4617315517961601024
define ptx_kernel void @k(ptr %p) {
  call i32 @log(ptr %p)
  %r = call double @sin(double 0.0) nobuiltin
  store double %r, ptr %p
  ret void
}
