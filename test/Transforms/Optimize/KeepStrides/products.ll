; RUN: %pass(keep-strides) %s | FileCheck %s
; RUN: %pass(keep-strides;opt-level=0) %s | not grep "call i32 asm"

; CHECK-LABEL: @tensor_cores(
; CHECK:      [[PRODUCT:%.*]] = mul nsw i32 %row, %stride
; CHECK-NEXT: [[OFFSET:%.*]] = call i32 asm {{.*}}(i32 [[PRODUCT]])
; CHECK-NEXT: %square = mul i32 [[OFFSET]], %row
; CHECK-NEXT: %scaled = mul i32 %stride, 3
; CHECK-NEXT: call void asm sideeffect
define ptx_kernel void @tensor_cores(i32 %stride) {
  %row = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %offset = mul nsw i32 %row, %stride
  %square = mul i32 %offset, %row
  %scaled = mul i32 %stride, 3
  call void asm sideeffect "// wgmma.mma_async $0 $1", "r,r"(i32 %square, i32 %scaled)
  ret void
}

; CHECK-LABEL: @other(
; CHECK:      %offset = mul i32 %row, %stride
; CHECK-NEXT: store i32 %offset
define ptx_kernel void @other(ptr %p, i32 %row, i32 %stride) {
  %offset = mul i32 %row, %stride
  store i32 %offset, ptr %p
  ret void
}
