; PTX's neg and abs may change a NaN, so they serve only where arithmetic would do that anyway.
; RUN: %pass(lower-float-bits) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK-LABEL: @seen(
; CHECK: xor i32 {{%.*}}, -2147483648
; CHECK: and i64 {{%.*}}, 9223372036854775807
; PTX-LABEL: seen(
; PTX-NOT: {{neg|abs}}.f
; PTX: ret;
define void @seen(float %x, double %y, ptr %p) {
  %negated = fneg float %x
  store volatile float %negated, ptr %p
  %magnitude = call double @llvm.fabs(double %y)
  store volatile double %magnitude, ptr %p
  ret void
}

; CHECK-LABEL: @unseen(
; CHECK-NEXT: call float @llvm.fabs.f32(
; PTX-LABEL: unseen(
; PTX: abs.f32
define float @unseen(float %x, float %y) {
  %magnitude = call float @llvm.fabs(float %x)
  %r = fmul float %magnitude, %y
  ret float %r
}

; An fp128 can be moved, passed and given a sign, though not computed on.
; CHECK-LABEL: @quad(
; CHECK: xor i128
; PTX-LABEL: quad(
define fp128 @quad(ptr %p) {
  %x = load fp128, ptr %p
  %r = fneg fp128 %x
  ret fp128 %r
}

; CHECK-LABEL: @is_denormal(
; CHECK: [[ABOVE:%.*]] = sub i32 {{%.*}}, 1
; CHECK: icmp ult i32 [[ABOVE]], 8388607
; PTX-LABEL: is_denormal(
; PTX: setp.lt.u32 {{.*}}, 8388607;
define i1 @is_denormal(float %x) {
  %r = call i1 @llvm.is.fpclass(float %x, i32 144)
  ret i1 %r
}
