; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A true i1 argument is 1 in the callee, however it is extended on the way.
; THREADS: 1
; EXPECT: 00000001
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr %out, i1 signext %flag) noinline {
  %byte = zext i1 %flag to i8
  store i8 %byte, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %true = icmp eq i32 %one, 1
  call void @f(ptr %out, i1 signext %true)
  ret void
}
