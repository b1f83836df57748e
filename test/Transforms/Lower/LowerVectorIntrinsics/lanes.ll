; No intrinsic on vectors is left, and the result folds to the language reference's value.
; RUN: %pass(lower-vector-intrinsics) %s -o %t.ll
; RUN: not grep -E 'call .*@llvm\.(vector|experimental|matrix|get|step|loop|vp)' %t.ll
; RUN: opt -S -passes=instcombine %t.ll | FileCheck %s
; RUN: %{both-readers}

; PTX: predicated(

; CHECK-LABEL: @reductions(
define void @reductions(ptr %p) {
; CHECK-NEXT: store volatile i8 -24,
  %a = call i8 @llvm.vector.reduce.mul(<3 x i8> <i8 2, i8 -3, i8 4>)
  store volatile i8 %a, ptr %p
; CHECK-NEXT: store volatile i8 -3,
  %b = call i8 @llvm.vector.reduce.umax(<3 x i8> <i8 2, i8 -3, i8 4>)
  store volatile i8 %b, ptr %p
; In order, the 1 is lost.
; CHECK-NEXT: store volatile float 0.000000e+00,
  %c = call float @llvm.vector.reduce.fadd(float 1.0, <2 x float> <float 0x4200000000000000, float 0xC200000000000000>)
  store volatile float %c, ptr %p
; CHECK-NEXT: store volatile float 1.000000e+00,
  %d = call float @llvm.vector.reduce.fmax(<2 x float> <float 0x7FF8000000000000, float 1.0>)
  store volatile float %d, ptr %p
; CHECK-NEXT: store volatile float 0x7FF8000000000000,
  %e = call float @llvm.vector.reduce.fmaximum(<2 x float> <float 0x7FF8000000000000, float 1.0>)
  store volatile float %e, ptr %p
; CHECK-NEXT: store volatile <2 x i8> <i8 14, i8 26>,
  %f = call <2 x i8> @llvm.vector.partial.reduce.add(<2 x i8> <i8 10, i8 20>, <4 x i8> <i8 1, i8 2, i8 3, i8 4>)
  store volatile <2 x i8> %f, ptr %p
  ret void
}

; CHECK-LABEL: @permutations(
define void @permutations(ptr %p) {
  %v = call <4 x i8> @llvm.stepvector()
; CHECK-NEXT: <i8 3, i8 2, i8 1, i8 0>,
  %a = call <4 x i8> @llvm.vector.reverse(<4 x i8> %v)
  store volatile <4 x i8> %a, ptr %p
; CHECK-NEXT: <i8 1, i8 2, i8 3, i8 9>,
  %b = call <4 x i8> @llvm.vector.splice.left(<4 x i8> %v, <4 x i8> splat (i8 9), i32 1)
  store volatile <4 x i8> %b, ptr %p
; CHECK-NEXT: <i8 3, i8 9, i8 9, i8 9>,
  %c = call <4 x i8> @llvm.vector.splice.right(<4 x i8> %v, <4 x i8> splat (i8 9), i32 1)
  store volatile <4 x i8> %c, ptr %p
; CHECK-NEXT: <i8 2, i8 3, i8 2, i8 3>,
  %high = call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 2)
  %d = call <4 x i8> @llvm.vector.insert(<4 x i8> %v, <2 x i8> %high, i64 0)
  store volatile <4 x i8> %d, ptr %p
; CHECK-NEXT: <i8 1, i8 2, i8 3, i8 3>,
  %parts = call {<2 x i8>, <2 x i8>} @llvm.vector.deinterleave2(<4 x i8> %v)
  %odd = extractvalue {<2 x i8>, <2 x i8>} %parts, 1
  %e = call <4 x i8> @llvm.vector.interleave2(<2 x i8> %odd, <2 x i8> %high)
  store volatile <4 x i8> %e, ptr %p
; CHECK-NEXT: <i8 1, i8 3, i8 9, i8 9>,
  %f = call <4 x i8> @llvm.experimental.vector.compress(<4 x i8> %v, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i8> splat (i8 9))
  store volatile <4 x i8> %f, ptr %p
; Matrices are stored by column.
; CHECK-NEXT: <i8 0, i8 2>,
; CHECK: <i8 1, i8 3>,
  %g = call <4 x i8> @llvm.matrix.transpose(<4 x i8> %v, i32 2, i32 2)
  store volatile <4 x i8> %g, ptr %p
; CHECK-NEXT: <i8 2, i8 3>,
; CHECK: <i8 6, i8 11>,
  %h = call <4 x i8> @llvm.matrix.multiply(<4 x i8> %v, <4 x i8> %v, i32 2, i32 2, i32 2)
  store volatile <4 x i8> %h, ptr %p
  ret void
}

; CHECK-LABEL: @masks(
define void @masks(ptr %p) {
; CHECK-NEXT: <i1 true, i1 false, i1 false, i1 false>,
  %a = call <4 x i1> @llvm.get.active.lane.mask(i32 -2, i32 -1)
  store volatile <4 x i1> %a, ptr %p
; CHECK-NEXT: <i1 false, i1 true, i1 false, i1 false>,
  %b = call <4 x i1> @llvm.experimental.vector.match(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <2 x i8> <i8 4, i8 2>, <4 x i1> <i1 1, i1 1, i1 1, i1 0>)
  store volatile <4 x i1> %b, ptr %p
; CHECK-NEXT: store volatile i32 1,
  %c = call i32 @llvm.experimental.cttz.elts(<4 x i1> %b, i1 false)
  store volatile i32 %c, ptr %p
; CHECK-NEXT: store volatile i8 6,
  %d = call i8 @llvm.experimental.vector.extract.last.active(<4 x i8> <i8 5, i8 6, i8 7, i8 8>, <4 x i1> %b, i8 0)
  store volatile i8 %d, ptr %p
; CHECK-NEXT: <i1 true, i1 true, i1 false, i1 false>,
  %ahead = getelementptr i8, ptr %p, i64 8
  %e = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %p, ptr %ahead, i64 4)
  store volatile <4 x i1> %e, ptr %p
; CHECK-NEXT: splat (i1 true),
  %f = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %ahead, ptr %p, i64 4)
  store volatile <4 x i1> %f, ptr %p
; CHECK-NEXT: <i1 true, i1 true, i1 false, i1 false>,
  %g = call <4 x i1> @llvm.loop.dependence.raw.mask(ptr %ahead, ptr %p, i64 4)
  store volatile <4 x i1> %g, ptr %p
; CHECK-NEXT: store volatile i32 4,
  %h = call i32 @llvm.experimental.get.vector.length(i64 4294967297, i32 4, i1 false)
  store volatile i32 %h, ptr %p
  ret void
}

; CHECK-LABEL: @predicated(
define void @predicated(ptr %p) {
; Neither a masked lane nor one past the length divides by zero.
; CHECK-NEXT: <i8 4,
  %a = call <3 x i8> @llvm.vp.udiv(<3 x i8> splat (i8 8), <3 x i8> <i8 2, i8 0, i8 0>, <3 x i1> <i1 1, i1 0, i1 1>, i32 2)
  store volatile <3 x i8> %a, ptr %p
; CHECK-NEXT: <i8 1, i8 2, i8 2>,
  %b = call <3 x i8> @llvm.vp.merge(<3 x i1> <i1 1, i1 0, i1 1>, <3 x i8> splat (i8 1), <3 x i8> splat (i8 2), i32 2)
  store volatile <3 x i8> %b, ptr %p
; CHECK-NEXT: store volatile i8 11,
  %c = call i8 @llvm.vp.reduce.add(i8 10, <3 x i8> <i8 1, i8 2, i8 4>, <3 x i1> <i1 1, i1 0, i1 1>, i32 2)
  store volatile i8 %c, ptr %p
; CHECK-NEXT: <i8 2, i8 1,
  %d = call <3 x i8> @llvm.experimental.vp.reverse(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i1> splat (i1 1), i32 2)
  store volatile <3 x i8> %d, ptr %p
; CHECK-NEXT: store volatile i32 2,
  %e = call i32 @llvm.vp.cttz.elts(<4 x i1> <i1 1, i1 0, i1 0, i1 1>, i1 false, <4 x i1> <i1 0, i1 1, i1 1, i1 1>, i32 2)
  store volatile i32 %e, ptr %p
  ret void
}
