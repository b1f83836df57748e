; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A branch on an i1 that is loaded from read-only memory.
; THREADS: 1
; EXPECT: 00000007
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr noalias %out, ptr noalias readonly %in) {
  %flag = load i1, ptr %in
  br i1 %flag, label %set, label %done
set:
  store i32 7, ptr %out
  br label %done
done:
  ret void
}
