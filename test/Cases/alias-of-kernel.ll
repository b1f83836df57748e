; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: The kernel has a second exported name through an alias.
; THREADS: 1
; EXPECT: 0000002a
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@exported_name = alias void (ptr, ptr), ptr @k

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in5 = getelementptr inbounds i32, ptr %in, i64 5
  %v6 = load i32, ptr %in5, align 4
  %in6 = getelementptr inbounds i32, ptr %in, i64 6
  %v7 = load i32, ptr %in6, align 4
  %r0 = mul i32 %v6, %v7
  store i32 %r0, ptr %out, align 4
  ret void
}
