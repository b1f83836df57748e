; libNVVM prints `.u24`, crashes on i256 and fp128, refuses an empty struct, and gives <4 x i1> a
; different size on each reader.
; RUN: %pass(legalize-signatures) %s | FileCheck %s
; RUN: %{both-readers}
; RUN: nvvmify compile %s --arch=sm_90 -o %t.ptx --report=- | tr -d ' \n' | FileCheck %s --check-prefix=REPORT

target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

; CHECK: @odd(ptr byval([1 x i8]) align 1 %a, ptr byval([4 x i8]) align 4 %b, ptr byval([8 x i8]) align 8 %c,
; CHECK-SAME: ptr byval([32 x i8]) align 32 %d, ptr byval([1 x i8]) align 1 %e, ptr byval([1 x i8]) align 1 %f,
; PTX-LABEL: .entry odd(
; PTX-NEXT: .param .align 1 .b8 odd_param_0[1],
; PTX-NEXT: .param .align 4 .b8 odd_param_1[4],
; PTX-NEXT: .param .align 8 .b8 odd_param_2[8],
; PTX-NEXT: .param .align 32 .b8 odd_param_3[32],
; PTX-NEXT: .param .align 1 .b8 odd_param_4[1],
; PTX-NEXT: .param .align 1 .b8 odd_param_5[1],
; PTX-NEXT: .param .align 16 .b8 odd_param_6[16],
; REPORT: "offset":0,{{.*}}"offset":4,{{.*}}"offset":8,{{.*}}"offset":32,{{.*}}"offset":64,{{.*}}"offset":65,{{.*}}"offset":80,{{.*}}"offset":96,
define ptx_kernel void @odd(i3 %a, i24 %b, i48 %c, i256 %d, <4 x i1> %e, {} %f, fp128 %g, ptr %out) {
  store volatile i3 %a, ptr %out
  store volatile i24 %b, ptr %out
  store volatile i48 %c, ptr %out
  store volatile i256 %d, ptr %out
  store volatile <4 x i1> %e, ptr %out
  store volatile fp128 %g, ptr %out
  ret void
}

; CHECK: @ordinary(i1 %a, i8 %b, half %c, bfloat %d, i128 %e, ptr addrspace(1) %f)
; PTX-LABEL: .entry ordinary(
; PTX-NEXT: .param .u8
; PTX-NEXT: .param .u8
; PTX-NEXT: .param .u16
; PTX-NEXT: .param .u16
; PTX-NEXT: .param .align 16 .b8 ordinary_param_4[16],
; PTX-NEXT: .param .u64
define ptx_kernel void @ordinary(i1 %a, i8 %b, half %c, bfloat %d, i128 %e, ptr addrspace(1) %f) {
  ret void
}

; PTX-LABEL: .entry aggregates(
; PTX-NEXT: .param .align 8 .b8 aggregates_param_0[16],
; PTX-NEXT: .param .align 1 .b8 aggregates_param_1[9],
; PTX-NEXT: .param .align 16 .b8 aggregates_param_2[16],
; PTX-NEXT: .param .align 64 .b8 aggregates_param_3[128]
; An indexed read needs no copy.
; PTX-NOT: .local
; PTX: ret;
define ptx_kernel void @aggregates({ptr, i32} %a, <{i8, i64}> %b, <3 x float> %c,
                                   ptr byval([32 x i32]) align 64 %d) {
  %out = extractvalue {ptr, i32} %a, 0
  %index = extractvalue {ptr, i32} %a, 1
  %element = getelementptr i32, ptr %d, i32 %index
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  ret void
}
