; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A block whose branch is known on each edge into it holds a barrier in a helper that has no convergent attribute, as rustc and Zig emit it.
; THREADS: 64
; EXPECT: 00000086 000000bd 00000088 000000b7 0000008a 000000b1 0000008c 000000ab 0000008e 000000a5 00000090 0000009f 00000092 00000099 00000094 00000093 00000096 0000008d 00000098 00000087 0000009a 00000081 0000009c 0000007b 0000009e 00000075 000000a0 0000006f 000000a2 00000069 000000a4 00000063 00000066 0000005d 00000068 00000057 0000006a 00000051 0000006c 0000004b 0000006e 00000045 00000070 0000003f 00000072 00000039 00000074 00000033 00000076 0000002d 00000078 00000027 0000007a 00000021 0000007c 0000001b 0000007e 00000015 00000080 0000000f 00000082 00000009 00000084 00000003
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@s = internal addrspace(3) global [64 x i32] undef, align 4
define internal void @sync() noinline nounwind {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}
define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mp = getelementptr i32, ptr %in, i32 %t
  %me = load i32, ptr %mp, align 4
  %mine = getelementptr i32, ptr %out, i32 %t
  %slot = getelementptr i32, ptr addrspace(3) @s, i32 %t
  %bit = and i32 %me, 1
  %odd = icmp ne i32 %bit, 0
  br i1 %odd, label %a, label %b
a:
  %x = mul i32 %me, 3
  store volatile i32 %x, ptr addrspace(3) %slot, align 4
  br label %mid
b:
  %y = add i32 %me, 100
  %old = atomicrmw xchg ptr addrspace(3) %slot, i32 %y syncscope("block") monotonic
  br label %mid
mid:
  %flag = phi i1 [ true, %a ], [ false, %b ]
  call void @sync()
  br i1 %flag, label %c, label %d
c:
  %u = xor i32 %t, 33
  %up = getelementptr i32, ptr addrspace(3) @s, i32 %u
  %uv = load volatile i32, ptr addrspace(3) %up, align 4
  store i32 %uv, ptr %mine, align 4
  ret void
d:
  %w = sub i32 63, %t
  %wp = getelementptr i32, ptr addrspace(3) @s, i32 %w
  %wv = load i32, ptr addrspace(3) %wp, align 4
  %z = atomicrmw add ptr %mine, i32 %wv syncscope("block") monotonic
  ret void
}
