; RUN: %{assemble}

; WHAT: One warp polls a volatile i128 in shared memory until another stores it. The wait is bounded, so a stale load gives 0 and no hang.
; THREADS: 64
; EXPECT: 00000007 00000009
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@box = internal addrspace(3) global i128 undef, align 16
define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %p7 = getelementptr i32, ptr %in, i64 6
  %v7 = load i32, ptr %p7, align 4
  %p9 = getelementptr i32, ptr %in, i64 8
  %v9 = load i32, ptr %p9, align 4
  %first = icmp eq i32 %t, 0
  br i1 %first, label %clear, label %start
clear:
  store volatile i128 0, ptr addrspace(3) @box, align 16
  br label %start
start:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  switch i32 %t, label %e [ i32 0, label %delay
                            i32 32, label %poll ]
delay:
  %d = phi i32 [ 0, %start ], [ %d1, %delay ]
  call void @llvm.nvvm.nanosleep(i32 200)
  %d1 = add i32 %d, 1
  %wait = icmp ult i32 %d1, %v9
  br i1 %wait, label %delay, label %give, !llvm.loop !0
give:
  %lo = zext i32 %v7 to i128
  %h0 = zext i32 %v9 to i128
  %hi = shl i128 %h0, 64
  %w = or i128 %lo, %hi
  store volatile i128 %w, ptr addrspace(3) @box, align 16
  br label %e
poll:
  %i = phi i32 [ 0, %start ], [ %n, %poll ]
  %v = load volatile i128, ptr addrspace(3) @box, align 16
  %n = add i32 %i, 1
  %a = trunc i128 %v to i32
  %s = lshr i128 %v, 64
  %b = trunc i128 %s to i32
  %m = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %empty = icmp eq i32 %m, 0
  %patient = icmp ult i32 %n, 2000000
  %again = and i1 %empty, %patient
  br i1 %again, label %poll, label %got, !llvm.loop !2
got:
  %o0 = getelementptr i32, ptr %out, i64 0
  store i32 %a, ptr %o0, align 4
  %o1 = getelementptr i32, ptr %out, i64 1
  store i32 %b, ptr %o1, align 4
  br label %e
e:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !1}
