; RUN: %pass(mark-convergent) %s | FileCheck %s
; RUN: %{both-readers}

; CHECK: Function Attrs: convergent
; CHECK-NEXT: @inner(
define internal void @inner() noinline {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; CHECK: Function Attrs: convergent
; CHECK-NEXT: @outer(
define internal void @outer() noinline {
  call void @inner()
  ret void
}

; CHECK: Function Attrs: convergent willreturn
; CHECK-NEXT: @active(
; CHECK-NEXT: asm sideeffect "activemask.b32 $0;"
define internal i32 @active() memory(none) willreturn {
  %mask = call i32 asm "activemask.b32 $0;", "=r"() memory(none)
  ret i32 %mask
}

; CHECK-NOT: convergent
; CHECK: @plain(
; CHECK-NEXT: asm "mov.u32 $0, %laneid;", "=r"(){{$}}
define i32 @plain() {
  %lane = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  ret i32 %lane
}

; The second branch is known on each edge into its block, which invites a copy of that block.
; PTX-LABEL: .entry threadable(
; PTX: bar.sync 1;
; PTX-NOT: bar.sync
; PTX: call.uni
; PTX-NOT: {{bar.sync|call.uni}}
; PTX: .entry
define ptx_kernel void @threadable(ptr %p, i1 %odd) {
  br i1 %odd, label %a, label %b
a:
  store volatile i32 1, ptr %p
  br label %meet
b:
  store volatile i8 2, ptr %p
  br label %meet
meet:
  %flag = phi i1 [ true, %a ], [ false, %b ]
  call void asm sideeffect "bar.sync 1;", ""()
  call void @outer()
  br i1 %flag, label %c, label %d
c:
  store volatile i16 3, ptr %p
  ret void
d:
  store volatile i64 4, ptr %p
  ret void
}

; Fewer threads are active inside the branch.
; PTX-SAME: twice(
; PTX-COUNT-2: activemask
define ptx_kernel void @twice(ptr %p, i1 %some) {
  %all = call i32 @active()
  store volatile i32 %all, ptr %p
  br i1 %some, label %inside, label %done
inside:
  %few = call i32 @active()
  store volatile i32 %few, ptr %p
  br label %done
done:
  ret void
}
