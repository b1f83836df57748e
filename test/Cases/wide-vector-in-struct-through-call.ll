; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: A <40 x i32> in a struct is the argument and the result of an indirect call.
; THREADS: 1
; EXPECT: 00000002 00000004 00000006 00000008 0000000a 0000000c 0000000e 00000010 00000012 00000014 00000016 00000018 0000001a 0000001c 0000001e 00000020 00000022 00000024 00000026 00000028 0000002a 0000002c 0000002e 00000030 00000032 00000034 00000036 00000038 0000003a 0000003c 0000003e 00000040 00000042 00000044 00000046 00000048 0000004a 0000004c 0000004e 00000050
target triple = "nvptx64-nvidia-cuda"

%S = type { i32, <40 x i32> }
@address = addrspace(1) global ptr @twice

define %S @twice(%S %s) noinline {
  %v = extractvalue %S %s, 1
  %sum = add <40 x i32> %v, %v
  %r = insertvalue %S %s, <40 x i32> %sum, 1
  ret %S %r
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %v = load <40 x i32>, ptr %in, align 4
  %s = insertvalue %S zeroinitializer, <40 x i32> %v, 1
  %f = load volatile ptr, ptr addrspace(1) @address
  %r = call %S %f(%S %s)
  %sum = extractvalue %S %r, 1
  store <40 x i32> %sum, ptr %out, align 4
  ret void
}
