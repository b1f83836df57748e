; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A member is read back from a volatile store of a padded struct.
; THREADS: 1
; EXPECT: 00000002
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@table = constant [2 x { i8, i16, i16 }] [{ i8, i16, i16 } zeroinitializer, { i8, i16, i16 } { i8 1, i16 2, i16 3 }]

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %buffer = alloca [16 x i8], align 16
  %at = getelementptr i32, ptr %buffer, i32 %one
  %from = getelementptr { i8, i16, i16 }, ptr @table, i32 %one
  %value = load { i8, i16, i16 }, ptr %from, align 2
  store volatile { i8, i16, i16 } %value, ptr %at, align 4
  %again = load { i8, i16, i16 }, ptr %at, align 4
  %member = extractvalue { i8, i16, i16 } %again, 1
  %out0 = getelementptr i32, ptr %out, i32 0
  store i16 %member, ptr %out0, align 4
  ret void
}
