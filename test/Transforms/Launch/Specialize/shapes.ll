; A shape reaches the functions that a kernel calls, and no other kernel.

; RUN: %pass(specialize;specialize=k:block=32x4:grid=10) %s | FileCheck %s
; RUN: %pass(specialize;specialize=k:block=32x4:grid=10;opt-level=0) %s \
; RUN:   | FileCheck %s --check-prefix=O0 --implicit-check-not='$local'

; CHECK-LABEL: define ptx_kernel void @k(ptr %p) #0
; CHECK-NEXT: %x = call range(i32 0, 32) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK-NEXT: %block = call range(i32 0, 10) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
; CHECK-NEXT: %size = call i32 @"outer$local"()
; CHECK-NEXT: %other = call i32 @replaceable()
; CHECK-NEXT: call void @use(i32 %x, i32 4, i32 0, i32 %block, i32 10, i32 %size, i32 %other)
; O0: call void @use(i32 %x, i32 4, i32 0, i32 %block, i32 10,
define ptx_kernel void @k(ptr %p) "nvvm.maxntid"="256" {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %height = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %z = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %size = call i32 @outer()
  %other = call i32 @replaceable()
  call void @use(i32 %x, i32 %height, i32 %z, i32 %block, i32 %blocks, i32 %size, i32 %other)
  ret void
}

; CHECK-LABEL: define ptx_kernel void @unrelated(
; CHECK-NEXT: call i32 @outer()
define ptx_kernel void @unrelated(ptr %p) {
  %size = call i32 @outer()
  store i32 %size, ptr %p
  ret void
}

define i32 @outer() {
  %size = call i32 @inner()
  ret i32 %size
}

; CHECK-LABEL: define internal i32 @inner()
; CHECK-NEXT: sreg.ntid.x()
define internal i32 @inner() {
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  ret i32 %size
}

define weak i32 @replaceable() {
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  ret i32 %size
}

declare void @use(i32, i32, i32, i32, i32, i32, i32)

; CHECK-LABEL: define internal i32 @"outer$local"()
; CHECK-NEXT: ret i32 32
; CHECK: attributes #0 = { "nvvm.reqntid"="32,4,1" "nvvmify-grid" }
