; A negation stays if, beyond calls and returns, only arithmetic sees it.
; RUN: %pass(lower-float-bits) %s | FileCheck %s

; CHECK-LABEL: @multiplied(
; CHECK-NEXT: fneg
define internal float @multiplied(float %x) {
  %r = fneg float %x
  ret float %r
}

; CHECK-LABEL: @stored(
; CHECK: xor
define internal float @stored(float %x) {
  %r = fneg float %x
  ret float %r
}

; CHECK-LABEL: @exported(
; CHECK: xor
define float @exported(float %x) {
  %r = fneg float %x
  ret float %r
}

define void @put(ptr %p, float %x) {
  store float %x, ptr %p
  ret void
}

define void @caller(ptr %p, float %x) {
  %a = call float @multiplied(float %x)
  %b = fmul float %a, %x
  %c = call float @stored(float %b)
  call void @put(ptr %p, float %c)
  ret void
}
