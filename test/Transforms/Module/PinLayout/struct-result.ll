; An older layout aligns i128 to 8 bytes, and so a result of that type is aligned no better.

; RUN: %pass(pin-layout) %s | FileCheck %s
; RUN: %{both-readers}

target datalayout = "e-i64:64-v16:16-v32:32-n16:32:64"

; CHECK: define void @f(ptr sret(i128) align 8 %result,
; PTX:     .func f(
; PTX-NOT: st.v{{2|4}}
; PTX:     ret;
define void @f(ptr sret(i128) %result, i128 %x) {
  store i128 %x, ptr %result
  ret void
}
