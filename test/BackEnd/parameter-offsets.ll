; An alignment counts from the start of the constant bank. The parameters start at byte 0x210 of it on
; sm_90, at 0x160 on sm_80 and at 0x380 on sm_100.

; DEFINE: %{report} = nvvmify compile %s -o %t.cubin --report=-
; RUN: %{report} --arch=sm_90 | FileCheck %s -DM=48 -DN=176
; RUN: %{report} --arch=sm_80 | FileCheck %s -DM=32 -DN=160
; RUN: %{report} --arch=sm_100 | FileCheck %s -DM=64 -DN=192

; CHECK: "offset": 0,
; CHECK: "offset": [[M]],
; CHECK: "offset": [[N]],
define ptx_kernel void @k(ptr %out, ptr byval([128 x i8]) align 64 %m, i32 %n) {
  %v = load i32, ptr %m
  %sum = add i32 %v, %n
  store i32 %sum, ptr %out
  ret void
}
