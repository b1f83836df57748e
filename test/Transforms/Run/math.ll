; Each math intrinsic reaches the right function of libdevice. The results are in thousandths, for
; the argument 0.75.
; REQUIRES: gpu
; RUN: sed s/TYPE/float/g %s > %t.float.ll
; RUN: sed s/TYPE/double/g %s > %t.double.ll
; RUN: %run_each_way %t.float.ll -- f32=0.75 i32:24:print | FileCheck %s --match-full-lines
; RUN: %run_each_way %t.double.ll -- f64=0.75 i32:24:print | FileCheck %s --match-full-lines
; RUN: nvvmify run %t.float.ll --fast-math -- f32=0.75 i32:24:print | FileCheck %s --check-prefix=FAST

; CHECK: arg1 = 682 732 932 848 723 644 822 1295 635 2117 1682 5623 -288 -415 -125 866 2783 -422 2370 12000 682 732 707 -707
; As in nvcc, the fast pow has no answer for a negative base.
; FAST: arg1 = 682 732 932 848 723 644 822 1295 635 2117 1682 5623 -288 -415 -125 866 2783 {{[-0-9]+}} 2370 12000 682 732 707 -707

define internal void @put(ptr %out, i32 %index, TYPE %value) noinline {
  %scaled = fmul TYPE %value, 1000.0
  %rounded = call i32 @llvm.lround(TYPE %scaled)
  %p = getelementptr i32, ptr %out, i32 %index
  store i32 %rounded, ptr %p
  ret void
}

define ptx_kernel void @k(TYPE %x, ptr %out) {
  %minus = fneg TYPE %x
  %sincos = call {TYPE, TYPE} @llvm.sincos(TYPE %x)
  %sincospi = call {TYPE, TYPE} @llvm.sincospi(TYPE %x)
  %r0 = call TYPE @llvm.sin(TYPE %x)
  call void @put(ptr %out, i32 0, TYPE %r0)
  %r1 = call TYPE @llvm.cos(TYPE %x)
  call void @put(ptr %out, i32 1, TYPE %r1)
  %r2 = call TYPE @llvm.tan(TYPE %x)
  call void @put(ptr %out, i32 2, TYPE %r2)
  %r3 = call TYPE @llvm.asin(TYPE %x)
  call void @put(ptr %out, i32 3, TYPE %r3)
  %r4 = call TYPE @llvm.acos(TYPE %x)
  call void @put(ptr %out, i32 4, TYPE %r4)
  %r5 = call TYPE @llvm.atan(TYPE %x)
  call void @put(ptr %out, i32 5, TYPE %r5)
  %r6 = call TYPE @llvm.sinh(TYPE %x)
  call void @put(ptr %out, i32 6, TYPE %r6)
  %r7 = call TYPE @llvm.cosh(TYPE %x)
  call void @put(ptr %out, i32 7, TYPE %r7)
  %r8 = call TYPE @llvm.tanh(TYPE %x)
  call void @put(ptr %out, i32 8, TYPE %r8)
  %r9 = call TYPE @llvm.exp(TYPE %x)
  call void @put(ptr %out, i32 9, TYPE %r9)
  %r10 = call TYPE @llvm.exp2(TYPE %x)
  call void @put(ptr %out, i32 10, TYPE %r10)
  %r11 = call TYPE @llvm.exp10(TYPE %x)
  call void @put(ptr %out, i32 11, TYPE %r11)
  %r12 = call TYPE @llvm.log(TYPE %x)
  call void @put(ptr %out, i32 12, TYPE %r12)
  %r13 = call TYPE @llvm.log2(TYPE %x)
  call void @put(ptr %out, i32 13, TYPE %r13)
  %r14 = call TYPE @llvm.log10(TYPE %x)
  call void @put(ptr %out, i32 14, TYPE %r14)
  %r15 = call TYPE @llvm.sqrt(TYPE %x)
  call void @put(ptr %out, i32 15, TYPE %r15)
  %r16 = call TYPE @llvm.atan2(TYPE %x, TYPE -2.0)
  call void @put(ptr %out, i32 16, TYPE %r16)
  %r17 = call TYPE @llvm.pow(TYPE %minus, TYPE 3.0)
  call void @put(ptr %out, i32 17, TYPE %r17)
  %r18 = call TYPE @llvm.powi(TYPE %x, i32 -3)
  call void @put(ptr %out, i32 18, TYPE %r18)
  %r19 = call TYPE @llvm.ldexp(TYPE %x, i32 4)
  call void @put(ptr %out, i32 19, TYPE %r19)
  %r20 = extractvalue {TYPE, TYPE} %sincos, 0
  call void @put(ptr %out, i32 20, TYPE %r20)
  %r21 = extractvalue {TYPE, TYPE} %sincos, 1
  call void @put(ptr %out, i32 21, TYPE %r21)
  %r22 = extractvalue {TYPE, TYPE} %sincospi, 0
  call void @put(ptr %out, i32 22, TYPE %r22)
  %r23 = extractvalue {TYPE, TYPE} %sincospi, 1
  call void @put(ptr %out, i32 23, TYPE %r23)
  ret void
}
