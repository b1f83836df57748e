; RUN: %pass(apply-float-options) %s | FileCheck %s --check-prefix=NONE
; RUN: %pass(apply-float-options;fast-math) %s | FileCheck %s --check-prefix=FAST
; RUN: %pass(apply-float-options;no-fma;no-ftz;prec-div;prec-sqrt) %s | FileCheck %s --check-prefix=STRICT

; NONE:      fmul float
; NONE-NEXT: fadd contract float
; NONE-NEXT: fdiv afn float
; NONE-NEXT: call float @llvm.sqrt
; NONE-NEXT: call float @llvm.sin
; NONE-NOT:  denormal

; FAST:      fmul contract float
; FAST:      call contract afn float @llvm.sqrt
; FAST-NEXT: call contract afn float @llvm.sin
; FAST-NEXT: call contract double @llvm.sin
; FAST:      "denormal-fp-math-f32"="preserve-sign,preserve-sign"

; STRICT:      fadd float
; STRICT-NEXT: fdiv float
; STRICT:      "denormal-fp-math-f32"="ieee,ieee"
define void @f(float %x, double %y) {
  fmul float %x, %x
  fadd contract float %x, %x
  fdiv afn float %x, %x
  call float @llvm.sqrt(float %x)
  call float @llvm.sin(float %x)
  call double @llvm.sin(double %y)
  ret void
}
