; RUN: %{written} | FileCheck %s
; RUN: %{assemble}

; CHECK: target datalayout = "e-p:64:64:64-i1:8:8-
; CHECK: target triple = "nvptx64-nvidia-cuda"

; CHECK-DAG: %named = type { i8*, %inner }
; CHECK-DAG: %inner = type <{ i8, float }>
; CHECK-DAG: %unknown = type opaque
; CHECK-DAG: %0 = type { double }
%named = type {ptr, %inner}
%inner = type <{i8, float}>
%unknown = type opaque
%0 = type {double}

; CHECK: @opaque = external global %unknown
@opaque = external global %unknown

; CHECK-LABEL: @f(i8*)
define void @f(ptr) {
  store ptr @opaque, ptr %0
; CHECK: alloca %named, align 8
; CHECK: alloca %0
; CHECK: alloca [2 x [3 x { i16, i8 addrspace(3)* }]]
; CHECK: alloca <4 x i8 addrspace(1)*>
; CHECK: alloca i17
  alloca %named
  alloca %0
  alloca [2 x [3 x {half, ptr addrspace(3)}]]
  alloca <4 x ptr addrspace(1)>
  alloca i17
; half, bfloat and fp128 become integers, and types that differ only in those become one.
; CHECK: alloca <2 x i16>
; CHECK: alloca <2 x i16>
; CHECK: alloca i128
  alloca <2 x bfloat>
  alloca <2 x i16>
  alloca fp128
  ret void
}
