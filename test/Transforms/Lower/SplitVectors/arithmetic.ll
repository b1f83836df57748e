; RUN: %pass(split-vectors) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @floats(
; CHECK: load <4 x float>
; CHECK-COUNT-4: fmul contract float
; CHECK: store <4 x float>
; PTX-LABEL: floats(
; PTX: ld.{{v4.[fb]32|v2.b64}}
; PTX: st.{{v4.[fb]32|v2.b64}}
define void @floats(ptr %p) {
  %v = load <4 x float>, ptr %p
  %r = fmul contract <4 x float> %v, %v
  store <4 x float> %r, ptr %p
  ret void
}

; CHECK-LABEL: @halves(
; CHECK-COUNT-2: fadd <2 x half>
; CHECK: fadd half
; PTX-LABEL: halves(
; PTX-COUNT-2: add.rn.f16x2
; PTX: add.rn.f16{{ }}
define <5 x half> @halves(<5 x half> %v) {
  %r = fadd <5 x half> %v, %v
  ret <5 x half> %r
}

; CHECK-LABEL: @pointers(
; CHECK-COUNT-2: getelementptr i32, ptr %base, i64
define <2 x ptr> @pointers(ptr %base, <2 x i64> %indices) {
  %r = getelementptr i32, ptr %base, <2 x i64> %indices
  ret <2 x ptr> %r
}

; CUDA 13.0's modern reader crashes on this.
; CHECK-LABEL: @variable_index(
; CHECK-COUNT-3: select i1
; PTX-LABEL: variable_index(
; PTX-NOT: .local
; PTX: ret;
define float @variable_index(ptr %p, i32 %i) {
  %v = load <4 x float>, ptr %p
  %r = extractelement <4 x float> %v, i32 %i
  ret float %r
}
