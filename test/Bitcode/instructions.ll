; RUN: %{written} | FileCheck %s
; RUN: %{assemble}

; CHECK-LABEL: @integers(
define void @integers(i32, i32) {
; CHECK-NEXT: add nuw i32 %0, %1
; CHECK-NEXT: sub nsw i32 %0, %1
; CHECK-NEXT: mul i32
; CHECK-NEXT: udiv exact i32
; CHECK-NEXT: sdiv i32
; CHECK-NEXT: urem i32
; CHECK-NEXT: srem i32
; CHECK-NEXT: shl nuw nsw i32
; CHECK-NEXT: lshr i32
; CHECK-NEXT: ashr exact i32
; CHECK-NEXT: and i32
; CHECK-NEXT: or i32
; CHECK-NEXT: xor i32
  add nuw i32 %0, %1
  sub nsw i32 %0, %1
  mul i32 %0, %1
  udiv exact i32 %0, %1
  sdiv i32 %0, %1
  urem i32 %0, %1
  srem i32 %0, %1
  shl nuw nsw i32 %0, %1
  lshr i32 %0, %1
  ashr exact i32 %0, %1
  and i32 %0, %1
  or i32 %0, %1
  xor i32 %0, %1
; The flags that LLVM 7 lacks.
; CHECK-NEXT: add nuw nsw i32 %0, %1
; CHECK-NEXT: icmp ult i32 %0, %1
; CHECK-NEXT: trunc i32 %0 to i8
; CHECK-NEXT: zext i32 %0 to i64
; CHECK-NEXT: uitofp i32 %0 to float
  or disjoint i32 %0, %1
  icmp samesign ult i32 %0, %1
  trunc nuw i32 %0 to i8
  zext nneg i32 %0 to i64
  uitofp nneg i32 %0 to float
  ret void
}

; CHECK-LABEL: @floats(
define void @floats(float, i1) {
; CHECK-NEXT: fadd fast float
; CHECK-NEXT: fsub reassoc contract float
; CHECK-NEXT: fmul nnan ninf float
; CHECK-NEXT: fdiv nsz arcp float
; CHECK-NEXT: fcmp nnan uge float
; CHECK-NEXT: call nsz afn float @llvm.floor.f32(
; CHECK-NEXT: fsub nnan float -0.000000e+00, %0
; CHECK-NEXT: select i1 %1, float %0, float 1.000000e+00
; CHECK-NEXT: fpext float %0 to double
; CHECK-NEXT: fptosi float %0 to i64
  fadd fast float %0, %0
  fsub reassoc contract float %0, %0
  fmul nnan ninf contract float %0, %0
  fdiv nsz arcp float %0, %0
  fcmp nnan uge float %0, %0
  call nsz afn float @llvm.floor(float %0)
  fneg nnan float %0
  select fast i1 %1, float %0, float 1.0
  fpext fast float %0 to double
  fptosi float %0 to i64
  ret void
}

; CHECK-LABEL: @parts(
define {i8, [2 x i32]} @parts(<2 x i32> %v, {i8, [2 x i32]} %s) {
; CHECK-NEXT: shufflevector <2 x i32> %0, <2 x i32> zeroinitializer, <4 x i32> <i32 1, i32 undef, i32 2, i32 0>
; CHECK-NEXT: insertelement <4 x i32> %3, i32 5, i8 1
; CHECK-NEXT: extractelement <4 x i32> %4, i64 3
; CHECK-NEXT: extractvalue { i8, [2 x i32] } %1, 1, 0
; CHECK-NEXT: insertvalue { i8, [2 x i32] } %1, i32 %5, 1, 1
  %wide = shufflevector <2 x i32> %v, <2 x i32> zeroinitializer, <4 x i32> <i32 1, i32 poison, i32 2, i32 0>
  %full = insertelement <4 x i32> %wide, i32 5, i8 1
  %last = extractelement <4 x i32> %full, i64 3
  extractvalue {i8, [2 x i32]} %s, 1, 0
  %r = insertvalue {i8, [2 x i32]} %s, i32 %last, 1, 1
  ret {i8, [2 x i32]} %r
}

; CHECK-LABEL: @memory(
define void @memory(ptr %p, i32 %n) {
; CHECK: alloca i16, i32 %1, align 32
; CHECK: atomicrmw umin i32* {{%.*}}, i32 %1 monotonic
; CHECK: cmpxchg i32* {{%.*}}, i32 %1, i32 2 monotonic monotonic
; CHECK: call i32 asm sideeffect "mov.b32 $0, $1;", "=r,r,~{memory}"(i32 %1)
  alloca i16, i32 %n, align 32
  atomicrmw umin ptr %p, i32 %n syncscope("device") monotonic
  cmpxchg weak ptr %p, i32 %n, i32 2 syncscope("device") monotonic monotonic
  call i32 asm sideeffect "mov.b32 $0, $1;", "=r,r,~{memory}"(i32 %n)
  ret void
}

; CHECK-LABEL: @control(
; CHECK-NEXT: switch i128 %0, label %[[OTHER:[0-9]+]] [
; CHECK-NEXT: i128 -1, label %[[EXIT:[0-9]+]]
; CHECK-NEXT: i128 18446744073709551616, label %[[EXIT]]
; CHECK: <label>:[[OTHER]]:
; CHECK: ret i32 0
; CHECK: <label>:[[EXIT]]:
; CHECK-NEXT: phi i32 [ 7, %1 ], [ 7, %1 ]
define i32 @control(i128 %n) {
entry:
  switch i128 %n, label %other [i128 -1, label %exit
                                i128 18446744073709551616, label %exit]
other:
  ret i32 0
exit:
  %r = phi i32 [7, %entry], [7, %entry]
  ret i32 %r
}
