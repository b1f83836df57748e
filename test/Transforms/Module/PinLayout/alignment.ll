; Here i128 is aligned to 8 bytes, and for libNVVM to 16. No byte may move.
; RUN: %pass(pin-layout) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK: target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target datalayout = "e-i64:64-i128:64-v16:16-v32:32-n16:32:64"

%pair = type {i8, i128}

; CHECK: @pair = global [24 x i8] c"\01\00\00\00\00\00\00\00\02\00
; CHECK: @member = global { ptr } { ptr getelementptr (i8, ptr @pair, i64 8) }
; PTX: .b8 pair[24] = {1, 0, 0, 0, 0, 0, 0, 0, 2
; PTX: member[1] = {generic(pair)+8};
@pair = global %pair {i8 1, i128 2}
@member = global ptr getelementptr (%pair, ptr @pair, i32 0, i32 1)

; CHECK: @k(ptr byval([24 x i8]) align 8 %in,
; PTX: .param .align 8 .b8 k_param_0[24],
define ptx_kernel void @k(ptr byval(%pair) %in, ptr %out, i64 %i) {
; CHECK: alloca [24 x i8], align 8
  %unused = alloca %pair
; CHECK: getelementptr i8, ptr %in, i64 8
; CHECK: load i128, ptr {{%.*}}, align 8
  %value = load %pair, ptr %in
; CHECK: mul i64 %i, 24
; PTX: , 24
  %element = getelementptr %pair, ptr %out, i64 %i
  store %pair %value, ptr %element
; What stays in place keeps its structure, for the optimizer.
; CHECK: getelementptr { i32, i64 }, ptr %out, i64 %i, i32 1
  getelementptr {i32, i64}, ptr %out, i64 %i, i32 1
  ret void
}
