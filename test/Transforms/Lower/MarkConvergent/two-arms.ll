; The same warp operation in both arms of a branch is not merged: each arm has its own lanes.

; RUN: %{both-readers}
; PTX-COUNT-2: activemask

define ptx_kernel void @k(ptr %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %few = icmp ult i32 %t, 7
  br i1 %few, label %one, label %other
one:
  %a = call i32 asm "activemask.b32 $0;", "=r"()
  br label %join
other:
  %b = call i32 asm "activemask.b32 $0;", "=r"()
  br label %join
join:
  %lanes = phi i32 [ %a, %one ], [ %b, %other ]
  store i32 %lanes, ptr %out
  ret void
}
