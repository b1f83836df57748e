; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Signed minima of 1 and of each byte of a loaded <6 x i8>, plus 64.
; EXPECT: 0180ff01 0000c101
target triple = "nvptx64-nvidia-cuda"

@bytes = addrspace(1) global [2 x <6 x i8>] [<6 x i8> zeroinitializer, <6 x i8> <i8 1, i8 -65, i8 64, i8 2, i8 3, i8 -127>]

define ptx_kernel void @k(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %place = getelementptr <6 x i8>, ptr addrspace(1) @bytes, i32 %one
  %x = load <6 x i8>, ptr addrspace(1) %place
  %sum = add <6 x i8> %x, splat (i8 64)
  %least = call <6 x i8> @llvm.smin(<6 x i8> %sum, <6 x i8> splat (i8 1))
  store <6 x i8> %least, ptr %out
  ret void
}
