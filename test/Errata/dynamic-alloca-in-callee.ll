; The PTX is right, so only a GPU shows this. It takes relocatable code, which kernels-used asks
; for. The callee realigns its stack for the copy, and overwrites %kept.

; REQUIRES: gpu
; RUN: %show-gpu gpu %s --option=kernels-used=k
; FAULT: {{[1-9]}} failed

define internal void @keep(ptr %p, i32 %value) noinline {
  store volatile i32 %value, ptr %p
  ret void
}

define internal void @leaf(ptr %out, i32 %count, ptr byval(i32) align 32 %aligned) noinline {
  store volatile i32 %count, ptr %aligned
  %array = alloca i32, i32 %count
  store volatile i32 5, ptr %array
  %five = load volatile i32, ptr %array
  store i32 %five, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %word = load i32, ptr %in
  %odd = or i32 %word, 1
  %count = and i32 %odd, 3
  %kept = alloca i32
  call void @keep(ptr %kept, i32 77)
  call void @leaf(ptr %out, i32 %count, ptr byval(i32) align 32 %in)
  %still = load volatile i32, ptr %kept
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %still, ptr %second
  ret void
}
