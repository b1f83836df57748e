; libNVVM gives up on variables that name each other. No constructor is needed.
; RUN: %pass(break-initializer-cycles) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK: module asm ".extern .global .align 8 .u64 self[];"
; CHECK: module asm ".extern .const .align 8 .u64 [[A:a\$[0-9A-F]+]][];"
; CHECK-NOT: module asm
; CHECK: @"\01self" = external addrspace(1) global {{.*}} section "llvm.metadata"

; PTX-DAG: .visible .global .align 8 .u64 self[2] = {generic(self), 7};
; PTX-DAG: .const .align 8 .u64 [[A:a\$[0-9A-F]+]][1] = {b};
; PTX-DAG: .const .align 8 .u64 b = [[A]];
; PTX-NOT: .entry
@self = global {ptr, i64} {ptr @self, i64 7}
@a = internal addrspace(4) constant ptr addrspace(4) @b
@b = addrspace(4) constant ptr addrspace(4) @a
@outside = global ptr @self
