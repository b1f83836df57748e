; RUN: %pass(resolve-aliases) %s | FileCheck %s --implicit-check-not=' alias '
; RUN: %{both-readers}
; RUN: nvvmify check - < %s 2>&1 | %exactly %s --check-prefix=WARN

@array = addrspace(1) global [2 x i32] [i32 1, i32 2]
@second = internal alias i32, getelementptr (i8, ptr addrspace(1) @array, i64 4)
; WARN: <stdin>: warning: the alias 'exported' works in this module, but PTX can't export it
; WARN: hint: from the host and from other modules, use the variable's own name
@exported = alias i32, ptr addrspace(1) @array
@strong = alias i32 (), ptr @f
@chained = internal alias i32 (), ptr @strong
@replaceable = weak alias i32 (), ptr @f
@other_name = alias void (ptr), ptr @k

; CHECK: @table = global [2 x ptr] [ptr @f, ptr @f]
@table = global [2 x ptr] [ptr dso_local_equivalent @f, ptr no_cfi @f]

define i32 @f() noinline {
; CHECK: load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @array, i64 4)
  %r = load i32, ptr addrspace(1) @second
  ret i32 %r
}

define ptx_kernel void @k(ptr %out) {
; CHECK: %a = call i32 @f()
; CHECK: %b = call i32 @replaceable()
  %a = call i32 @chained()
  %b = call i32 @replaceable()
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  ret void
}

; CHECK: define i32 @strong()
; CHECK: define weak i32 @replaceable()
; CHECK: define ptx_kernel void @other_name(
; PTX-DAG: .visible .entry k(
; PTX-DAG: .visible .entry other_name(
; PTX-DAG: .visible .func {{.*}} strong(
; PTX-DAG: .weak .func {{.*}} replaceable(
