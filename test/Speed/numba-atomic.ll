; libNVVM's own atomic intrinsics are relaxed, at device scope, in text and in
; bitcode. A string that spells one stays as it is.

; RUN: %{compile} --raw %s -o %t.peer.ptx && %{compile} %s -o %t.ptx
; RUN: FileCheck %s --implicit-check-not='{{fence|membar|acquire|sys}}' < %t.ptx && %{as-short}
; RUN: %if llvm7 %{ %llvm7/llvm-as %s -o %t.bc && %{compile} %t.bc -o - | diff - %t.ptx %}
; RUN: nvvmify compile --arch=sm_90 --emit=llvm %s -o - | grep -F 'c"@llvm.nvvm.atomic.load.add"'

; CHECK: atom.global.add.f32
; CHECK: atom.global.add.f64
; CHECK: atom.global.inc.u32
; CHECK: atom.global.dec.u32

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@name = addrspace(1) constant [26 x i8] c"@llvm.nvvm.atomic.load.add"

define void @k(float* %f, double* %d, i32* %i) {
  %1 = call float @llvm.nvvm.atomic.load.add.f32.p0f32(float* %f, float 1.0)
  %2 = call double @"llvm.nvvm.atomic.load.add.f64.p0f64"(double* %d, double 1.0)
  %3 = call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32* %i, i32 7)
  %4 = call i32 @llvm.nvvm.atomic.load.dec.32.p0i32(i32* %i, i32 %3)
  ret void
}

declare float @llvm.nvvm.atomic.load.add.f32.p0f32(float*, float)
declare double @"llvm.nvvm.atomic.load.add.f64.p0f64"(double*, double)
declare i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32*, i32)
declare i32 @llvm.nvvm.atomic.load.dec.32.p0i32(i32*, i32)

@llvm.used = appending global [1 x i8*] [i8* bitcast (void (float*, double*, i32*)* @k to i8*)], section "llvm.metadata"
!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{void (float*, double*, i32*)* @k, !"kernel", i32 1}
!1 = !{i32 2, i32 0}
