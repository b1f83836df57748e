; Code behind a chain of constant conditions goes, so that it is not refused.

; RUN: %pass(simplify) %s | FileCheck %s --implicit-check-not=@unsupported

; CHECK: define ptx_kernel void @k(
define ptx_kernel void @k(i1 %dynamic) {
entry:
  %variable = alloca i1
  store i1 false, ptr %variable
  %first = load i1, ptr %variable
  br i1 %first, label %second, label %join
second:
  br label %join
join:
  %both = phi i1 [ false, %entry ], [ %dynamic, %second ]
  %neither = xor i1 %both, true
  br i1 %neither, label %exit, label %dead
dead:
  call void @unsupported()
  br label %exit
exit:
  ret void
}

define internal void @unsupported() {
  ret void
}
