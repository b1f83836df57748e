; RUN: %pass(fold-reflect;arch=sm_80) %s | FileCheck %s -DFTZ=0 -DPRECISE=1
; RUN: %pass(fold-reflect;arch=sm_80;fast-math) %s | FileCheck %s -DFTZ=1 -DPRECISE=0
; What another arch needs is gone before it could be refused, even unoptimized.
; RUN: %ptx sm_80 %s -O0 | FileCheck %s --check-prefix=OLD
; RUN: %{both-readers}

@arch = private addrspace(4) constant [12 x i8] c"__CUDA_ARCH\00"
@ftz = private constant [11 x i8] c"__CUDA_FTZ\00"
@div = private constant [16 x i8] c"__CUDA_PREC_DIV\00"
@sqrt = private constant [17 x i8] c"__CUDA_PREC_SQRT\00"
@other = private constant [2 x i8] c"?\00"

declare i32 @__nvvm_reflect(ptr)

; CHECK-LABEL: @answers(
; CHECK-NEXT: store volatile i32 [[FTZ]],
; CHECK-NEXT: store volatile i32 [[PRECISE]],
; CHECK-NEXT: store volatile i32 [[PRECISE]],
; CHECK-NEXT: ret i32 0
define i32 @answers(ptr %p) {
  %ftz = call i32 @llvm.nvvm.reflect(ptr @ftz)
  store volatile i32 %ftz, ptr %p
  %div = call i32 @__nvvm_reflect(ptr @div)
  store volatile i32 %div, ptr %p
  %sqrt = call i32 @__nvvm_reflect(ptr @sqrt)
  store volatile i32 %sqrt, ptr %p
  %other = call i32 @__nvvm_reflect(ptr @other)
  ret i32 %other
}

; CHECK-LABEL: @guarded(
; CHECK-NOT: atomicrmw
; CHECK: ret i32 800
; OLD-LABEL: guarded(
; OLD-NOT: atom.
; OLD: 800
; PTX: exch.b128
define i32 @guarded(ptr %p) {
  %arch = call i32 @__nvvm_reflect(ptr addrspacecast (ptr addrspace(4) @arch to ptr))
  %is_new = icmp uge i32 %arch, 900
  br i1 %is_new, label %new, label %done
new:
  atomicrmw xchg ptr %p, i128 0 monotonic
  br label %done
done:
  ret i32 %arch
}
