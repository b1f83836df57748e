; Nibble 5 is the high half of byte 2.

; RUN: %show-ptx sm_90 %s
; FAULT: ld.global.u8 {{.*}}+3]

define ptx_kernel void @k(ptr %out, ptr %in) {
  %words = load <2 x i64>, ptr %in, align 16
  %nibbles = bitcast <2 x i64> %words to <32 x i4>
  %nibble = extractelement <32 x i4> %nibbles, i32 5
  %byte = sext i4 %nibble to i8
  store i8 %byte, ptr %out
  ret void
}
