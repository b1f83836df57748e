; Under LTO, nvJitLink silently drops what is not in @llvm.used.
; RUN: %pass(keep-exports) %s | FileCheck %s
; RUN: %ptx sm_90 %s --lto | FileCheck %s --check-prefix=PTX
; RUN: %ptx sm_100 %s --lto | FileCheck %s --check-prefix=PTX

; CHECK-NOT: llvm.compiler.used
; CHECK: @llvm.used = appending global [2 x ptr] [ptr @k, ptr @pinned]
; CHECK-NOT: @unused
; CHECK: !nvvmify.legal = !{[[ARCH:![0-9]+]]}
; CHECK: [[ARCH]] = !{!"sm_90", i64 {{-?[0-9]+}}}

; PTX: for_the_host = 1;
; PTX: .entry k(
; PTX: .maxntid 64
@for_the_host = addrspace(1) global i32 1
@pinned = internal global i32 2
@llvm.compiler.used = appending global [1 x ptr] [ptr @pinned]

declare void @unused()

define ptx_kernel void @k() "nvvm.maxntid"="64" {
  ret void
}
