; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: 4-bit fields of a loaded vector, and a saturating shift of loaded bytes.
; THREADS: 1
; EXPECT: fcfdfeff f8f9fafb 04050607 00010203 fffffff9 ffffffff ffffffff ffffffff c87f807f 007f7f80
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@table = constant [2 x <2 x i64>] [<2 x i64> zeroinitializer, <2 x i64> <i64 81985529216486895, i64 -7>], align 16
@bytes = constant [2 x <8 x i8>] [<8 x i8> zeroinitializer, <8 x i8> <i8 19, i8 -65, i8 114, i8 -7, i8 -128, i8 127, i8 2, i8 0>], align 8

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %at = getelementptr <2 x i64>, ptr @table, i32 %one
  %words = load <2 x i64>, ptr %at, align 16
  %nibbles = bitcast <2 x i64> %words to <32 x i4>
  %signed = sext <32 x i4> %nibbles to <32 x i8>
  %out0 = getelementptr i32, ptr %out, i32 0
  store <32 x i8> %signed, ptr %out0, align 16
  %bytes.at = getelementptr <8 x i8>, ptr @bytes, i32 %one
  %bytes = load <8 x i8>, ptr %bytes.at, align 8
  %shifted = call <8 x i8> @llvm.sshl.sat(<8 x i8> %bytes, <8 x i8> <i8 7, i8 5, i8 1, i8 3, i8 1, i8 1, i8 7, i8 3>)
  %out8 = getelementptr i32, ptr %out, i32 8
  store <8 x i8> %shifted, ptr %out8, align 8
  ret void
}
