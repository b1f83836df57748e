; A scope holds from one execution of its declaration to the next, but for ever in LLVM 7.
; RUN: %pass(lower-hints) %s | FileCheck %s --implicit-check-not='call void'

define ptx_kernel void @k(ptr %p, ptr %q, i1 %again) {
entry:
; CHECK: store i32 1, ptr %p, align 4, !noalias
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  store i32 1, ptr %p, !noalias !{!1}
  br label %loop
loop:
; CHECK: store i32 2, ptr %q, align 4{{$}}
  call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
  store i32 2, ptr %q, !noalias !{!2}
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
