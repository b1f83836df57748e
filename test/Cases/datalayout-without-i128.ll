; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: The module carries the older NVPTX data layout string with no i128 entry; the result does not depend on that entry.
; THREADS: 1
; EXPECT: 0000000f 00000010
target datalayout = "e-i64:64-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %p = getelementptr { i8, i64, i16 }, ptr %in, i32 %v2, i32 1
  %r0 = load i64, ptr %p, align 8
  store i64 %r0, ptr %out, align 4
  ret void
}
