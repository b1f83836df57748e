; An i96 division is done in 128 bits, which libNVVM undoes.

; RUN: %show-ptx sm_90 %s
; FAULT: the compiler crashed

define void @f(ptr %p, ptr %q) {
  %x = load i96, ptr %p
  %y = load i96, ptr %q
  %r = udiv i96 %x, %y
  store i96 %r, ptr %p
  ret void
}
