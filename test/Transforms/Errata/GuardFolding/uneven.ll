; RUN: %pass(guard-folding) %s | FileCheck %s

; CHECK-LABEL: @uneven(
; CHECK-NEXT: [[BITS:%.*]] = bitcast <8 x i13> %v to i104
; CHECK-NEXT: bitcast i104 [[BITS]] to <13 x i8>
define <13 x i8> @uneven(<8 x i13> %v) {
  %r = bitcast <8 x i13> %v to <13 x i8>
  ret <13 x i8> %r
}

; CHECK-LABEL: @even(
; CHECK-NEXT: bitcast <4 x i12> %v to <2 x i24>
define <2 x i24> @even(<4 x i12> %v) {
  %r = bitcast <4 x i12> %v to <2 x i24>
  ret <2 x i24> %r
}
