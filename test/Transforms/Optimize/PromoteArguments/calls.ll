; RUN: %pass(promote-arguments) %s | FileCheck %s
; RUN: %pass(promote-arguments;opt-level=0) %s | FileCheck %s --check-prefix=KEPT
; RUN: %pass(promote-arguments;debug;opt-level=3) %s | FileCheck %s --check-prefix=KEPT
; KEPT: call float @local(ptr %p)
; KEPT: call float @exported(ptr %p)

; CHECK-LABEL: define ptx_kernel void @k(
; CHECK: call float @local(float %{{.*}}, float %{{.*}})
; CHECK: call float @"exported$local"(float %
; CHECK: call float @replaceable(ptr %p)
; CHECK: call float @inlined(ptr %p)
; CHECK: call float @overwritten(ptr %p, ptr %q)
; CHECK: call float @conditional(ptr %q, i1 %c)
; CHECK: call float @"scalar$local"(float 1.0
define ptx_kernel void @k(ptr %p, ptr %q, i1 %c) {
  call float @local(ptr %p)
  call float @exported(ptr %p)
  call float @replaceable(ptr %p)
  call float @inlined(ptr %p)
  call float @overwritten(ptr %p, ptr %q)
  call float @conditional(ptr %q, i1 %c)
  call float @scalar(float 1.0)
  ret void
}

define internal float @local(ptr %p) noinline {
  %a = load float, ptr %p
  %second = getelementptr i8, ptr %p, i64 4
  %b = load float, ptr %second
  %sum = fadd float %a, %b
  ret float %sum
}

; Other modules still get the function that they expect.
; CHECK: define float @exported(ptr %p)
define float @exported(ptr %p) noinline {
  %a = load float, ptr %p
  ret float %a
}

define weak float @replaceable(ptr %p) noinline {
  %a = load float, ptr %p
  ret float %a
}

define internal float @inlined(ptr %p) {
  %a = load float, ptr %p
  ret float %a
}

define internal float @overwritten(ptr %p, ptr %q) noinline {
  store float 0.0, ptr %q
  %a = load float, ptr %p
  ret float %a
}

define internal float @conditional(ptr %p, i1 %c) noinline {
  br i1 %c, label %read, label %skip
read:
  %a = load float, ptr %p
  ret float %a
skip:
  ret float 0.0
}

define float @scalar(float %x) noinline {
  ret float %x
}
