; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A shared variable that is only ever accessed as an i36.
; THREADS: 1
; EXPECT: ffffffff 0000000f
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@x = internal addrspace(3) global i36 poison, align 8

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %narrow = zext i32 %one to i36
  %x = sub i36 0, %narrow
  %slot = alloca ptr addrspace(3)
  store i36 %x, ptr addrspace(3) @x
  store ptr addrspace(3) @x, ptr %slot
  %again = load ptr addrspace(3), ptr %slot
  %y = load i36, ptr addrspace(3) %again
  %wide = zext i36 %y to i64
  %out0 = getelementptr i32, ptr %out, i32 0
  store i64 %wide, ptr %out0, align 4
  ret void
}
