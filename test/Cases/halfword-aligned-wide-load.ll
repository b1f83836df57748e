; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A wide value is loaded at an address that is only even, from what was just stored.
; THREADS: 1
; EXPECT: 6a696867 6e6d6c6b 7271706f 76757473 7a797877 44434241 48474645 4c4b4a49 504f4e4d 54535251 58575655 31305a59
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@bytes = internal addrspace(1) constant [64 x i8] c"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/", align 16
@copy = internal addrspace(1) global [64 x i8] zeroinitializer, align 16

define ptx_kernel void @k(ptr %out, ptr %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 16 @copy, ptr addrspace(1) align 16 @bytes, i64 64, i1 false)
  %at = getelementptr i8, ptr addrspace(1) @copy, i32 6
  %wide = load i384, ptr addrspace(1) %at, align 1
  %out0 = getelementptr i32, ptr %out, i32 0
  store i384 %wide, ptr %out0, align 4
  ret void
}
