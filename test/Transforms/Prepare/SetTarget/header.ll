; A module with no triple and no layout is taken for nvptx64.
; RUN: %pass(set-target) %s | FileCheck %s
; RUN: %{both-readers}
; RUN: sed 's/^;TRIPLE/target triple = "nvptx64-unknown-unknown"/' %s | %pass(set-target) | FileCheck %s
; RUN: %if cuda-12.2 %{ nvvmify compile %s --arch=sm_90 --cuda-path=%deps/cuda-12.2 --emit=ptx -o - \
; RUN:   | FileCheck %s --check-prefix=PTX %}
;TRIPLE

; CHECK: target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
; CHECK: target triple = "nvptx64-nvidia-cuda"
; CHECK: @llvm.used = appending global [3 x ptr] [ptr @unused, ptr @opencl, ptr @annotated]

; CHECK: define internal void @callee() {
define internal fastcc void @callee() "target-cpu"="sm_50" "target-features"="+ptx42" {
  ret void
}

; PTX: .entry unused(
define linkonce_odr ptx_kernel void @unused() {
; CHECK: {{^}} call void @callee()
  tail call fastcc void @callee()
  ret void
}

; CHECK: define ptx_kernel void @opencl()
; PTX: .visible .entry opencl(
define spir_kernel void @opencl() {
  ret void
}

; PTX: .visible .entry annotated(
define void @annotated() {
  ret void
}

; CHECK: declare ptx_kernel void @elsewhere()
; PTX-NOT: elsewhere
define available_externally ptx_kernel void @elsewhere() {
  ret void
}

; CHECK: !nvvmir.version = !{[[VERSION:![0-9]+]]}
; CHECK: [[VERSION]] = !{i32 2, i32 0, i32 3, i32 1}
!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{ptr @annotated, !"kernel", i32 1}
!1 = !{i32 1, i32 5}
