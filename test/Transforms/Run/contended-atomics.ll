; 1,000 threads update neighbouring values at once. No update is lost, and none reaches a neighbour.
; REQUIRES: gpu
; RUN: %run_each_way %s --grid=10 --block=100 -- u8:=0,7,0,255:print u16:=0,5000,0,0:print \
; RUN:   f16:=0,2000:print f32:=0,0,0,-1:print f64:=2000:print u128:=0xffffffffffffff00:print \
; RUN:   u32:=0,0,0,0:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; CHECK:      arg0 = 232 7 99 0
; CHECK-NEXT: arg1 = 3000 4000 0 6
; CHECK-NEXT: arg2 = 1000 1000
; CHECK-NEXT: arg3 = 1000 2000 500 99
; CHECK-NEXT: arg4 = 1000
; CHECK-NEXT: arg5 = 18446744073709552360
; CHECK-NEXT: arg6 = 0 1000 1000 0

@counts = internal addrspace(3) global [4 x i8] zeroinitializer, align 4

define ptx_kernel void @k(ptr %u8, ptr %u16, ptr %f16, ptr %f32, ptr %f64, ptr %u128, ptr %u32) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %byte = trunc i32 %thread to i8
  %float = uitofp i32 %thread to float

  %u8.2 = getelementptr i8, ptr %u8, i32 2
  %u8.3 = getelementptr i8, ptr %u8, i32 3
  atomicrmw add ptr %u8, i8 1 monotonic
  atomicrmw umax ptr %u8.2, i8 %byte acq_rel
  atomicrmw usub_sat ptr %u8.3, i8 1 syncscope("device") monotonic
  %u16.1 = getelementptr i16, ptr %u16, i32 1
  %u16.3 = getelementptr i16, ptr %u16, i32 3
  atomicrmw add ptr %u16, i16 3 syncscope("device") monotonic
  atomicrmw sub ptr %u16.1, i16 1 syncscope("device") release
  atomicrmw uinc_wrap ptr %u16.3, i16 6 syncscope("device") monotonic
  %f16.1 = getelementptr half, ptr %f16, i32 1
  atomicrmw fadd ptr %f16, half 1.0 syncscope("device") monotonic
  atomicrmw fsub ptr %f16.1, half 1.0 monotonic
  %f32.2 = getelementptr float, ptr %f32, i32 2
  %f32.3 = getelementptr float, ptr %f32, i32 3
  atomicrmw fadd ptr %f32, <2 x float> <float 1.0, float 2.0> syncscope("device") monotonic
  atomicrmw fadd ptr %f32.2, float 0.5 syncscope("device") monotonic
  atomicrmw fmaximum ptr %f32.3, float %float syncscope("device") monotonic
  atomicrmw fsub ptr %f64, double 1.0 seq_cst
  atomicrmw add ptr %u128, i128 1 syncscope("device") monotonic

  ; In shared memory, the last thread of each block to arrive reports the count.
  %count = getelementptr i8, ptr addrspace(3) @counts, i32 1
  %arrived = atomicrmw add ptr addrspace(3) %count, i8 1 syncscope("block") monotonic
  %is_last = icmp eq i8 %arrived, 99
  %report = select i1 %is_last, i32 100, i32 0
  %u32.2 = getelementptr i32, ptr %u32, i32 2
  atomicrmw add ptr %u32.2, i32 %report syncscope("device") monotonic
  br label %lock

; A lock guards a plain increment.
lock:
  %attempt = cmpxchg ptr %u32, i32 0, i32 1 syncscope("device") acquire monotonic
  %locked = extractvalue {i32, i1} %attempt, 1
  br i1 %locked, label %guarded, label %lock
guarded:
  %u32.1 = getelementptr i32, ptr %u32, i32 1
  %old = load i32, ptr %u32.1
  %new = add i32 %old, 1
  store i32 %new, ptr %u32.1
  store atomic i32 0, ptr %u32 syncscope("device") release, align 4
  ret void
}
