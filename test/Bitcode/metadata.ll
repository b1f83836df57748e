; What libNVVM's optimizer uses is kept, and nothing else.
; RUN: %{written} | FileCheck %s --implicit-check-not='{{custom|noundef|mustprogress|expected|ident}}'
; RUN: %{assemble}

declare i32 @g()

define void @f(ptr %p) !custom !{} {
entry:
; CHECK: load i32, {{.*}}, !tbaa [[TAG:![0-9]+]], !range [[RANGE:![0-9]+]], !invariant.load
; CHECK: load i8*, {{.*}}, !nonnull {{.*}}, !align
; CHECK: store i32 {{.*}}, !alias.scope [[SCOPES:![0-9]+]], !noalias [[SCOPES]]
  %x = load i32, ptr %p, !tbaa !{!1, !1, i64 0}, !range !{i32 0, i32 8}, !invariant.load !{}, !noundef !{}
  load ptr, ptr %p, !nonnull !{}, !align !{i64 16}, !noundef !{}, !custom !{}
  store i32 %x, ptr %p, !alias.scope !{!3}, !noalias !{!3}
; A call's own range becomes metadata. That of an intrinsic's declaration does not.
; CHECK: call i32 @g() #{{[0-9]+}}, !range [[RANGE]]
; CHECK: call i32 @llvm.nvvm.read.ptx.sreg.ntid.x(){{$}}
  call range(i32 0, 8) i32 @g()
  call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %loop
loop:
; CHECK: br i1 {{.*}}, !prof [[WEIGHTS:![0-9]+]], !llvm.loop [[LOOP:![0-9]+]]
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %exit, !llvm.loop !4, !prof !{!"branch_weights", !"expected", i32 9, i32 1}
exit:
  ret void
}

; CHECK: !nvvmir.version = !{[[VERSION:![0-9]+]]}
; CHECK: [[VERSION]] = !{i32 2, i32 0, i32 3, i32 1}
; CHECK: [[TAG]] = !{[[INT:![0-9]+]], [[INT]], i64 0}
; CHECK: [[INT]] = !{!"int",
; CHECK: [[RANGE]] = !{i32 0, i32 8}
; CHECK: [[SCOPES]] = !{[[SCOPE:![0-9]+]]}
; CHECK: [[SCOPE]] = distinct !{[[SCOPE]],
; CHECK: [[WEIGHTS]] = !{!"branch_weights", i32 9, i32 1}
; CHECK: [[LOOP]] = distinct !{[[LOOP]], [[COUNT:![0-9]+]]}
; CHECK: [[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
!llvm.ident = !{!0}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = distinct !{!2}
!3 = distinct !{!3, !2}
!4 = distinct !{!4, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.count", i32 4}}
