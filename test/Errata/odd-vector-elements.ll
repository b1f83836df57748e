; The PTX is a long run of shifts and masks, of which a GPU finds the wrong one. Hiding the source
; of each field would also hide the fault here.

; REQUIRES: gpu
; RUN: %show-gpu gpu+modern %s --option=disable-erratum=field-of-vector
; FAULT: {{[1-9]}} failed

define ptx_kernel void @k(ptr %out, ptr %in) {
  %a = load <3 x i32>, ptr %in, align 16
  %b = add <3 x i32> %a, %a
  %v = bitcast <3 x i32> %b to <4 x i24>
  %z = sext <4 x i24> %v to <4 x i64>
  store <4 x i64> %z, ptr %out, align 8
  ret void
}
