; RUN: %pass(pin-layout) %s | FileCheck %s
; RUN: env PTXAS=-c %ptx sm_90 %s | FileCheck %s --check-prefix=PTX
; RUN: env PTXAS=-c %ptx sm_100 %s | FileCheck %s --check-prefix=PTX

target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

; libNVVM would print `.u24`, and one byte for each bit.
; CHECK: @odd = global [4 x i8] c"\03\02\01\00", align 4
; CHECK: @bits = global [1 x i8] c"\05", align 1
; PTX-DAG: odd[4] = {3, 2, 1
; PTX-DAG: bits[1] = {5};
@odd = global i24 66051
@bits = global <3 x i1> <i1 1, i1 0, i1 1>

; PTX-DAG: .visible .const .align 8 .b8 small[4] = {0, 60, 128, 63};
; PTX-DAG: .weak .global .align 16 .b8 wide[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1
; PTX-DAG: .common .global .align 4 .u32 common;
; PTX-DAG: .extern .shared .align 16 .b8 dynamic[];
; PTX-DAG: addresses[2] = {generic(small)+2, f};
@small = addrspace(4) constant {half, bfloat} {half 1.0, bfloat 1.0}
@wide = weak addrspace(1) global i128 u0x10000000000000000
@common = common global i32 0, section "ignored"
@dynamic = external addrspace(3) global [0 x i8], align 16
@addresses = global [2 x ptr] [
  ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(4) @small to ptr), i64 2), ptr @f]

; libNVVM would define these.
; CHECK: @elsewhere = external global i32
; CHECK: @optional = external global i32
; PTX-DAG: .extern .global .align 4 .u32 elsewhere;
; PTX-DAG: .extern .global .align 4 .u32 optional;
@elsewhere = available_externally global i32 1
@optional = extern_weak global i32

; What is more than an address plus a positive offset is stored at load.
; CHECK: @distance = global [8 x i8] zeroinitializer
; CHECK: @before = global [8 x i8] zeroinitializer
; CHECK: @llvm.global_ctors = {{.*}} { i32 0, ptr @nvvmify_fixups,
; CHECK: define internal void @nvvmify_fixups()
; CHECK-NEXT: store i64 sub (i64 ptrtoint (ptr @odd to i64), i64 ptrtoint (ptr @bits to i64)), ptr @distance
; PTX: .entry __nvvmify_init(
@distance = constant i64 sub (i64 ptrtoint (ptr @odd to i64), i64 ptrtoint (ptr @bits to i64))
@before = global ptr getelementptr (i8, ptr @odd, i64 -4)

define void @f(ptr %p) {
  store volatile ptr @elsewhere, ptr %p
  store volatile ptr @optional, ptr %p
  store volatile ptr addrspace(3) @dynamic, ptr %p
  ret void
}
