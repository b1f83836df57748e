; Numba reads an array's extent back from the stack, with a range. That rules
; out the negative divisor for which Python's remainder has more tests.

; RUN: %{compile} --raw %s -o %t.peer.ptx && %{compile} %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx && %{as-short}

; CHECK-NOT: -9223372036854775808
; CHECK: rem.s64

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @k(i64* %out, i64 %extent, i64 %index) {
entry:
  %shape = alloca [2 x i64]
  %first = getelementptr inbounds [2 x i64], [2 x i64]* %shape, i32 0, i32 0
  store i64 %extent, i64* %first
  %n = load i64, i64* %first, !range !2
  %lowest = icmp eq i64 %index, -9223372036854775808
  %minus_one = icmp eq i64 %n, -1
  %overflows = and i1 %lowest, %minus_one
  br i1 %overflows, label %end, label %divide
divide:
  %rest = srem i64 %index, %n
  br label %end
end:
  %result = phi i64 [ 0, %entry ], [ %rest, %divide ]
  store i64 %result, i64* %out
  ret void
}

@llvm.used = appending global [1 x i8*] [i8* bitcast (void (i64*, i64, i64)* @k to i8*)], section "llvm.metadata"
!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{void (i64*, i64, i64)* @k, !"kernel", i32 1}
!1 = !{i32 2, i32 0}
!2 = !{i64 0, i64 9223372036854775807}
