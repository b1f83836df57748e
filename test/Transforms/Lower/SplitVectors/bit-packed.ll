; The legacy reader stores one byte of such a vector, and loads a byte for each bit.
; RUN: %pass(split-vectors) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @store(
; CHECK-NEXT: store i16 -32763, ptr %p
; PTX-LABEL: store(
; PTX-DAG: {{-32763|32773}}
; PTX-DAG: st.{{[ub]}}16
define void @store(ptr %p) {
  store <16 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0,
                   i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 1>, ptr %p
  ret void
}

; CHECK-LABEL: @load(
; CHECK-NEXT: [[BYTE:%.*]] = load i8, ptr %p
; CHECK: lshr i8 [[BYTE]], 4
; PTX-LABEL: load(
; PTX: ld.{{[ub]}}8 {{.*}}[%rd{{[0-9]+}}];
; PTX-NOT: ld.
; PTX: ret;
define i32 @load(ptr %p) {
  %v = load <2 x i4>, ptr %p
  %high = extractelement <2 x i4> %v, i32 1
  %r = zext i4 %high to i32
  ret i32 %r
}
