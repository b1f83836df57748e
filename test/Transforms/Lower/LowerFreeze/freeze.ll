; RUN: %pass(lower-freeze) %s | FileCheck %s --implicit-check-not='= freeze'
; RUN: %{both-readers}

; Were the freeze just dropped, libNVVM would reason from `nsw` that this is true.
; CHECK-LABEL: @overflow(
; CHECK: call i32 asm "", "=r,0"(i32 %next)
; PTX-LABEL: overflow(
; PTX: setp.{{gt|lt}}.s32
define i1 @overflow(i32 %x) {
  %next = add nsw i32 %x, 1
  %frozen = freeze i32 %next
  %r = icmp sgt i32 %frozen, %x
  ret i1 %r
}

; CHECK-LABEL: @defined(
; CHECK-NEXT: ret i32 %x
define i32 @defined(i32 noundef %x) {
  %r = freeze i32 %x
  ret i32 %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret { ptr, half } zeroinitializer
define {ptr, half} @poison() {
  %r = freeze {ptr, half} poison
  ret {ptr, half} %r
}
