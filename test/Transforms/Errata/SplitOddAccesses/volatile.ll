; Every byte of a volatile access is accessed, and as volatile.
; RUN: %{both-readers}

; PTX-LABEL: integer(
; PTX-COUNT-2: ld.volatile.{{[ub]}}64
; PTX-COUNT-2: st.volatile.{{[ub]}}64
define void @integer(ptr %p) {
  %v = load volatile i128, ptr %p
  store volatile i128 %v, ptr %p
  ret void
}

; PTX-LABEL: quad(
; PTX-COUNT-2: ld.volatile.{{[ub]}}64
; PTX-COUNT-2: st.volatile.{{[ub]}}64
define void @quad(ptr %p) {
  %v = load volatile fp128, ptr %p
  store volatile fp128 %v, ptr %p
  ret void
}

; PTX-LABEL: unused_array(
; PTX-COUNT-4: ld.volatile.{{[ub]}}32
define void @unused_array(ptr %p) {
  load volatile [4 x i32], ptr %p
  ret void
}
