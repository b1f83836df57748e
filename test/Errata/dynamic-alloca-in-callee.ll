; The PTX is right, so only a GPU shows this. It takes relocatable code, which kernels-used asks
; for.

; REQUIRES: gpu
; RUN: %show-gpu gpu %s --option=kernels-used=k
; FAULT: {{[1-9]}} failed

define internal void @leaf(ptr %out, i32 %count) noinline {
  %aligned = alloca i32, align 32
  store volatile i32 %count, ptr %aligned
  %array = alloca i32, i32 %count
  store volatile i32 5, ptr %array
  %five = load volatile i32, ptr %array
  store i32 %five, ptr %out
  ret void
}

define internal void @keep(ptr %p, i32 %value) noinline {
  store volatile i32 %value, ptr %p
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %word = load i32, ptr %in
  %count = or i32 %word, 1
  %small = and i32 %count, 3
  %kept = alloca i32
  call void @keep(ptr %kept, i32 77)
  call void @leaf(ptr %out, i32 %small)
  %still = load volatile i32, ptr %kept
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %still, ptr %second
  ret void
}
