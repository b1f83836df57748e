; What the IR knows reaches libNVVM's optimizer.
; RUN: %{both-readers}

; PTX-LABEL: .entry read_only(
; PTX-COUNT-2: ld.global.nc
define ptx_kernel void @read_only(ptr noalias readonly %a, ptr addrspace(1) %b, ptr noalias %out) {
  %x = load i32, ptr %a
  %y = load i32, ptr addrspace(1) %b, !invariant.load !{}
  %sum = add i32 %x, %y
  store i32 %sum, ptr %out
  ret void
}

; PTX-LABEL: types(
; PTX-NOT: ld.{{[ub]}}32
; PTX: ret;
define i32 @types(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!1, !1, i64 0}
  store float 2.0, ptr %q, !tbaa !{!2, !2, i64 0}
  %r = load i32, ptr %p, !tbaa !{!1, !1, i64 0}
  ret i32 %r
}

; PTX-LABEL: rolled(
; PTX: .pragma "nounroll";
define void @rolled(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 4
  br i1 %done, label %exit, label %loop, !llvm.loop !3
exit:
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = distinct !{!3, !{!"llvm.loop.unroll.disable"}}
