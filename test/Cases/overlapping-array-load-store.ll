; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A [40 x i32] is loaded whole and stored 8 bytes further on, over itself.
; THREADS: 1
; EXPECT: 00000001 00000002 00000001 00000002 00000003 00000004 00000005 00000006 00000007 00000008 00000009 0000000a 0000000b 0000000c 0000000d 0000000e 0000000f 00000010 00000011 00000012 00000013 00000014 00000015 00000016 00000017 00000018 00000019 0000001a 0000001b 0000001c 0000001d 0000001e 0000001f 00000020 00000021 00000022 00000023 00000024 00000025 00000026 00000027 00000028 0000002b 0000002c 0000002d 0000002e 0000002f 00000030 00000031 00000032 00000033 00000034 00000035 00000036 00000037 00000038 00000039 0000003a 0000003b 0000003c 0000003d 0000003e 0000003f 00000040
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %p2 = getelementptr i32, ptr %in, i64 1
  %v2 = load i32, ptr %p2, align 4

  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 4 %in, i64 256, i1 false)
  call void asm sideeffect "", "~{memory}"()
  %to = getelementptr i32, ptr %out, i32 %v2
  %all = load [40 x i32], ptr %out, align 8
  store [40 x i32] %all, ptr %to, align 8
  ret void
}
