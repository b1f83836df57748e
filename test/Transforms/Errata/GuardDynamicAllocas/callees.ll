; RUN: %pass(guard-dynamic-allocas) %s 2> %t.err | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNING --input-file=%t.err --implicit-check-not=warning
; RUN: %{both-readers}

; A chain of callees is inlined, and what is then unused goes.
; CHECK-NOT:   @leaf
; CHECK-NOT:   @middle
define internal void @leaf(ptr %out, i32 %n) noinline {
  %array = alloca i32, i32 %n, align 32
  store ptr %array, ptr %out
  ret void
}

define internal void @middle(ptr %out, i32 %n) noinline {
  call void @leaf(ptr %out, i32 %n)
  ret void
}

; CHECK-LABEL: define ptx_kernel void @k(
; CHECK:         call void asm sideeffect "{ .local .align 16
; CHECK:         alloca i32, i32 %n, align 32
; CHECK:         call i64 asm "", "=l,0"
; CHECK:         call void @recursive(
; PTX-LABEL:   .entry k(
; PTX:           alloca.u64
define ptx_kernel void @k(ptr %out, i32 %n) {
  call void @middle(ptr %out, i32 %n)
  call void @recursive(ptr %out, i32 %n)
  ret void
}

; WARNING: warning: {{.*}}'recursive'{{.*}} a function with a dynamic alloca can't be inlined here
define internal void @recursive(ptr %out, i32 %n) {
  %array = alloca i8, i32 %n
  store volatile ptr %array, ptr %out
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  call void @recursive(ptr %out, i32 %less)
  br label %end
end:
  ret void
}

; WARNING: warning: {{.*}}'exported'{{.*}} may corrupt the stack of a caller in another module
define void @exported(ptr %out, i32 %n) {
  %array = alloca i8, i32 %n
  store volatile ptr %array, ptr %out
  ret void
}
