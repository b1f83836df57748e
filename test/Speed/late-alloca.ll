; Numba puts the slot for a call's result beside the call, in a loop too. With
; LTO, it ends up in a register.

; RUN: %{compile} --lto --raw %s %S/Inputs/twice.cu -o %t.peer.ptx
; RUN: %{compile} --lto --fma %s %S/Inputs/twice.cu -o %t.ptx
; RUN: FileCheck %s --implicit-check-not='{{local|alloca|volatile}}' < %t.ptx && %{as-short}

; CHECK: add.f32

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare void @twice(float*, float)

define void @k(float* %x, i32 %n) {
entry:
  br label %once
once:
  %first = alloca float
  %given = load float, float* %x
  call void @twice(float* %first, float %given)
  %start = load float, float* %first
  br label %loop
loop:
  %i = phi i32 [ 0, %once ], [ %next, %loop ]
  %v = phi float [ %start, %once ], [ %w, %loop ]
  %result = alloca float
  call void @twice(float* %result, float %v)
  %w = load float, float* %result
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  store float %w, float* %x
  ret void
}

@llvm.used = appending global [1 x i8*] [i8* bitcast (void (float*, i32)* @k to i8*)], section "llvm.metadata"
!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{void (float*, i32)* @k, !"kernel", i32 1}
!1 = !{i32 2, i32 0}
