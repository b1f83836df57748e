; Every block starts with the initial values, though earlier blocks leave others behind.
; REQUIRES: gpu
; RUN: %run_each_way %s --grid=4096 --block=4x3x8 -- i32:3:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; Each of the 393,216 threads adds what it finds.
; CHECK: arg0 = 0 1179648 393216

@zeros = internal addrspace(3) global [1000 x i32] zeroinitializer
@bytes = internal addrspace(3) global [3 x i8] c"\01\02\03"
@one = internal addrspace(3) global i32 1

define internal i32 @read() noinline {
  %one = load volatile i32, ptr addrspace(3) @one
  ret i32 %one
}

define ptx_kernel void @k(ptr %out) {
  %last = getelementptr i32, ptr addrspace(3) @zeros, i32 999
  %third = getelementptr i8, ptr addrspace(3) @bytes, i32 2
  %zero = load volatile i32, ptr addrspace(3) %last
  %byte = load volatile i8, ptr addrspace(3) %third
  %one = call i32 @read()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  store volatile i32 9, ptr addrspace(3) %last
  store volatile i8 9, ptr addrspace(3) %third
  store volatile i32 9, ptr addrspace(3) @one

  %three = zext i8 %byte to i32
  %out1 = getelementptr i32, ptr %out, i32 1
  %out2 = getelementptr i32, ptr %out, i32 2
  atomicrmw add ptr %out, i32 %zero syncscope("device") monotonic
  atomicrmw add ptr %out1, i32 %three syncscope("device") monotonic
  atomicrmw add ptr %out2, i32 %one syncscope("device") monotonic
  ret void
}
