; The PTX is hundreds of shifts and masks, of which a GPU finds the wrong one.

; REQUIRES: gpu
; RUN: %show-gpu gpu+modern %s
; FAULT: {{[1-9]}} failed

define ptx_kernel void @k(ptr %out, ptr %in) {
  %loaded = load volatile <24 x i16>, ptr %in, align 8
  %doubled = add <24 x i16> %loaded, %loaded
  %fields = bitcast <24 x i16> %doubled to <64 x i6>
  %wide = sext <64 x i6> %fields to <64 x i64>
  store <64 x i64> %wide, ptr %out, align 8
  ret void
}
