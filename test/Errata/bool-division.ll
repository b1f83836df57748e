; libNVVM has no instruction for it, and only its optimizer would remove it.

; RUN: %show-ptx sm_90 %s -O0
; RUN: %show-ptx sm_100 %s -O0
; FAULT: unsupported operation

define i1 @f(i1 %x, i1 %y) {
  %r = udiv i1 %x, %y
  ret i1 %r
}
