; libNVVM recognizes the expansion, and forms an intrinsic that it can't compile.

; RUN: %show-ptx sm_90 %s
; FAULT: the compiler crashed

define i1 @f(i128 %x, i128 %y) {
  %both = call { i128, i1 } @llvm.umul.with.overflow(i128 %x, i128 %y)
  %overflow = extractvalue { i128, i1 } %both, 1
  ret i1 %overflow
}
