; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Large values are stored over where they were loaded: a vector, an array that passes through a call, and an array in a struct.
; THREADS: 1
; EXPECT: 00000001 00000001 00000001 00000001 00000002 00000003 00000004 00000005 00000006 00000007 00000008 00000009 0000000a 0000000b 0000000c 0000000d 0000000e 0000000f 00000010 00000011 00000012 00000013 00000014 00000015 00000016 00000017 00000018 00000019 0000001a 0000001b 0000001c 0000001d 0000001e 0000001f 00000020 00000021 00000025 00000026 00000027 00000028
target triple = "nvptx64-nvidia-cuda"

define internal void @put(ptr %to, [32 x i32] %v) {
  store [32 x i32] %v, ptr %to
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 4 %in, i64 160, i1 false)
  call void asm sideeffect "", "~{memory}"()
  %one = load i32, ptr %in
  %second = getelementptr i32, ptr %out, i32 %one
  %third = getelementptr i32, ptr %second, i32 %one
  %fourth = getelementptr i32, ptr %third, i32 %one
  %vector = load <33 x i32>, ptr %out, align 4
  store <33 x i32> %vector, ptr %second, align 4
  %struct = load { [33 x i32] }, ptr %second
  store { [33 x i32] } %struct, ptr %third
  %array = load [32 x i32], ptr %third
  %last = getelementptr i32, ptr %fourth, i32 32
  store i32 33, ptr %last
  call void @put(ptr %fourth, [32 x i32] %array)
  ret void
}
