; A word is stored to a parameter of two bytes.

; RUN: %show-ptx sm_100 %s
; FAULT: .b8 param1[2];
; FAULT-NEXT: st.param.b32

define void @f(ptr %out, <2 x i8> %pair) noinline {
  store <2 x i8> %pair, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %pair = load <2 x i8>, ptr %in
  call void @f(ptr %out, <2 x i8> %pair)
  ret void
}
