; What clang makes of the usual barriers to optimization, asm volatile("" : "+g"(x)) and "+r,m"(x).
; RUN: %pass(legalize-inline-asm) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @general(
; CHECK-NEXT: [[Y:%.*]] = call i64 asm sideeffect "", "=l,0,~{memory}"(i64 %x)
; CHECK-NEXT: store i64 [[Y]], ptr %out
; PTX-LABEL: general(
; PTX: st.{{[ub]}}64
define void @general(ptr %out, i64 %x) {
  call void asm sideeffect "", "=*imr,0,~{memory}"(ptr elementtype(i64) %out, i64 %x)
  ret void
}

; CHECK-LABEL: @alternatives(
; CHECK-NEXT: [[Y:%.*]] = call double asm sideeffect "", "=d,0"(double %x)
; CHECK-NEXT: store double [[Y]], ptr %out
define void @alternatives(ptr %out, double %x) {
  call void asm sideeffect "", "=*r|m,0|0"(ptr elementtype(double) %out, double %x)
  ret void
}

; CHECK-LABEL: @input(
; CHECK-NEXT: call void asm sideeffect "", "r"(i32 %x)
define void @input(i32 %x) {
  call void asm sideeffect "", "imr"(i32 %x)
  ret void
}
