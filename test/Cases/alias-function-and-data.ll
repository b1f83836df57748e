; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Aliases of a device function, of another alias and of the middle of a global array.
; THREADS: 1
; EXPECT: 0000000f 0000001b 0000000b 00000028
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@table = internal addrspace(1) global [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 4
@tail = alias i32, ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @table, i64 8)
@thrice = alias i32 (i32), ptr @triple
@again = weak_odr alias i32 (i32), ptr @thrice
define internal i32 @triple(i32 %x) noinline {
  %y = mul i32 %x, 3
  ret i32 %y
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %in10 = getelementptr inbounds i32, ptr %in, i64 10
  %v11 = load i32, ptr %in10, align 4
  %r0 = call i32 @thrice(i32 %v5)
  store i32 %r0, ptr %out, align 4
  %r1 = call i32 @again(i32 %v9)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  store i32 %v11, ptr addrspace(1) @tail, align 4
  %p = getelementptr i32, ptr addrspace(1) @table, i32 %v2
  %r2 = load i32, ptr addrspace(1) %p, align 4
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %n = getelementptr i32, ptr addrspace(1) @tail, i32 %v1
  %r3 = load i32, ptr addrspace(1) %n, align 4
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  ret void
}
