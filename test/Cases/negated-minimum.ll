; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: min(min(t, -in[t + 8]), -in[t]), on 16 and on 32 bits.
; THREADS: 2
; EXPECT: 0000fff7 fffffff7 0000fff6 fffffff6
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %near = getelementptr i32, ptr %in, i32 %t
  %far = getelementptr i32, ptr %near, i32 8
  %short.out = getelementptr [2 x i32], ptr %out, i32 %t
  %long.out = getelementptr i32, ptr %short.out, i32 1

  %a = load volatile i16, ptr %far
  %b = load volatile i16, ptr %near
  %t.short = trunc i32 %t to i16
  %minus.a = sub i16 0, %a
  %minus.b = sub i16 0, %b
  %inner = call i16 @llvm.smin.i16(i16 %t.short, i16 %minus.a)
  %short = call i16 @llvm.smin.i16(i16 %inner, i16 %minus.b)
  store i16 %short, ptr %short.out

  %c = load volatile i32, ptr %far
  %d = load volatile i32, ptr %near
  %minus.c = sub i32 0, %c
  %minus.d = sub i32 0, %d
  %first = call i32 @llvm.smin.i32(i32 %t, i32 %minus.c)
  %long = call i32 @llvm.smin.i32(i32 %first, i32 %minus.d)
  store i32 %long, ptr %long.out
  ret void
}
