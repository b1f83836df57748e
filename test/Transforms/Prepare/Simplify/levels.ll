; RUN: %pass(simplify) %s | FileCheck %s --check-prefixes=CHECK,O3 --implicit-check-not=@unused
; RUN: %pass(simplify;opt-level=0) %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,O0 --implicit-check-not=@unused

; A legal module is left alone.
; RUN: echo '!nvvmify.legal = !{}' | cat %s - | %pass(simplify) | FileCheck %s --check-prefix=LEGAL
; LEGAL: call i32 @forced(

; CHECK-LABEL: define ptx_kernel void @k(
; O3-NOT: alloca
; O0: alloca
; CHECK-NOT: @forced
; O3: %inlined.i = add i32 %x, 1
; O0: %inlined.i = add i32 %y, 1
; CHECK: call i32 @optional(
; CHECK-NOT: %self
; O3-NOT: optnone
; O0: optnone
define ptx_kernel void @k(ptr %p, i32 %x) noinline optnone {
  %variable = alloca i32
  store i32 %x, ptr %variable
  %y = load i32, ptr %variable
  %a = call i32 @forced(i32 %y)
  %b = call i32 @optional(i32 %a)
  store i32 %b, ptr %p
  ret void
unreachable:
  %self = add i32 %self, 1
  br label %unreachable
}

define internal i32 @forced(i32 %x) alwaysinline {
  %inlined = add i32 %x, 1
  ret i32 %inlined
}

define internal i32 @optional(i32 %x) {
  ret i32 %x
}

define internal void @unused() {
  ret void
}
