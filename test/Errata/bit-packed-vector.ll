; Bit 5 is in the first byte.

; RUN: %show-ptx sm_90 %s
; FAULT: ld.u8 {{.*}}+{{[1-9]}}]

define i1 @f(ptr %p) {
  %bits = load <8 x i1>, ptr %p
  %bit = extractelement <8 x i1> %bits, i32 5
  ret i1 %bit
}
