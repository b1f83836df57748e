; RUN: %pass(lower-varargs) %s | FileCheck %s --implicit-check-not=... --implicit-check-not=va_arg
; RUN: %{both-readers}

target triple = "nvptx64-nvidia-cuda"

; CHECK: define double @second(i32 %count, ptr %varargs)
; PTX: .visible .func {{.*}} second(
; PTX-NEXT: .param .b32
; PTX-NEXT: .param .b64
define double @second(i32 %count, ...) noinline {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  va_arg ptr %list, i32
  %r = va_arg ptr %list, double
  call void @llvm.va_end(ptr %list)
  ret double %r
}

define i32 @fixed(i32 %x) noinline {
  ret i32 %x
}

; CHECK-LABEL: @calls(
; CHECK: call double @second(i32 2, ptr %vararg_buffer
; CHECK: call void %callee(ptr %vararg_buffer
; CHECK: call i32 @fixed(i32 1)
define i32 @calls(ptr %callee) {
  call double (i32, ...) @second(i32 2, i32 1, double 2.0)
  call void (...) %callee(i64 1, <2 x float> zeroinitializer)
  ; This is how C calls a function that has no prototype.
  %r = call i32 (...) @fixed(i32 1)
  ret i32 %r
}
