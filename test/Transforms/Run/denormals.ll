; Each function keeps its own denormal mode, also when inlined, and the ftz option overrules them.
; The operands are the negative float -0x1p-130, and the smallest double and half.
; REQUIRES: gpu
; DEFINE: %{arguments} = x32:=0x80080000 x64:=1 x32:5:print x32:5:print x64:2:print x16:=1,0:print
; RUN: %run_each_way %s -- %{arguments} | FileCheck %s --check-prefixes=CHECK,MIXED
; RUN: env OPTIONS=--ftz %run_each_way %s -- %{arguments} | FileCheck %s --check-prefixes=CHECK,ALL
; RUN: nvvmify run %s --no-ftz -- %{arguments} | FileCheck %s --check-prefixes=CHECK,NONE

; The results are of x * 2, x + x, x < 0, -x and x / 0.5.
; MIXED:      arg2 = 0x80100000 0x80100000 0x00000001 0x00080000 0x80100000
; MIXED-NEXT: arg3 = 0x80000000 0x80000000 0x00000000 0x00080000 0x80000000
; ALL:        arg2 = 0x80000000 0x80000000 0x00000000 0x00080000 0x80000000
; ALL-NEXT:   arg3 = 0x80000000 0x80000000 0x00000000 0x00080000 0x80000000
; NONE:       arg2 = 0x80100000 0x80100000 0x00000001 0x00080000 0x80100000
; NONE-NEXT:  arg3 = 0x80100000 0x80100000 0x00000001 0x00080000 0x80100000
; CHECK-NEXT: arg4 = 0x0000000000000002 0x0000000000000000
; No option flushes a half: x + x, and whether x > 0.
; CHECK-NEXT: arg5 = 0x0002 0x0001

define internal void @ieee(float %x, ptr %out) {
  %product = fmul float %x, 2.0
  store float %product, ptr %out
  %sum = fadd float %x, %x
  %out1 = getelementptr float, ptr %out, i32 1
  store float %sum, ptr %out1
  %less = fcmp olt float %x, 0.0
  %less32 = zext i1 %less to i32
  %out2 = getelementptr float, ptr %out, i32 2
  store i32 %less32, ptr %out2
  %negated = fneg float %x
  %out3 = getelementptr float, ptr %out, i32 3
  store float %negated, ptr %out3
  %quotient = fdiv float %x, 0.5
  %out4 = getelementptr float, ptr %out, i32 4
  store float %quotient, ptr %out4
  ret void
}

define internal void @flushing(float %x, ptr %out) "denormal-fp-math-f32"="preserve-sign" {
  %product = fmul float %x, 2.0
  store float %product, ptr %out
  %sum = fadd float %x, %x
  %out1 = getelementptr float, ptr %out, i32 1
  store float %sum, ptr %out1
  %less = fcmp olt float %x, 0.0
  %less32 = zext i1 %less to i32
  %out2 = getelementptr float, ptr %out, i32 2
  store i32 %less32, ptr %out2
  %negated = fneg float %x
  %out3 = getelementptr float, ptr %out, i32 3
  store float %negated, ptr %out3
  %quotient = fdiv float %x, 0.5
  %out4 = getelementptr float, ptr %out, i32 4
  store float %quotient, ptr %out4
  ret void
}

define internal double @flushing_double(double %x) "denormal-fp-math"="preserve-sign" {
  %sum = fadd double %x, %x
  ret double %sum
}

define ptx_kernel void @k(ptr %float, ptr %double, ptr %ieee, ptr %flushed, ptr %doubles,
                          ptr %halves) {
  %x = load float, ptr %float
  call void @ieee(float %x, ptr %ieee)
  call void @flushing(float %x, ptr %flushed)
  %y = load double, ptr %double
  %kept = fadd double %y, %y
  store double %kept, ptr %doubles
  %lost = call double @flushing_double(double %y)
  %second = getelementptr double, ptr %doubles, i32 1
  store double %lost, ptr %second
  %h = load half, ptr %halves
  %twice = fadd contract half %h, %h
  store half %twice, ptr %halves
  %positive = fcmp ogt half %h, 0.0
  %positive16 = zext i1 %positive to i16
  %next = getelementptr half, ptr %halves, i32 1
  store i16 %positive16, ptr %next
  ret void
}
