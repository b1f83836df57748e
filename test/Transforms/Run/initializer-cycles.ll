; Rings in each address space, with a misaligned link, and through a function.
; REQUIRES: gpu
; RUN: %run_each_way %s -- i32=5 i32:5:print > %t
; RUN: FileCheck %s --match-full-lines --input-file=%t

; CHECK: arg1 = 77777 12121 34343 56565 8

%node = type <{ptr, i32}>
@self = global {ptr, i32} {ptr @self, i32 7}
@a = internal global {ptr, i32} {ptr @b, i32 1}
@b = internal global {ptr, i32} {ptr @a, i32 2}
@c = addrspace(4) constant {ptr, i32} {ptr addrspacecast (ptr addrspace(4) @d to ptr), i32 3}
@d = addrspace(4) constant {ptr, i32} {ptr addrspacecast (ptr addrspace(4) @c to ptr), i32 4}
@e = internal global <{i8, ptr, i32}> <{i8 0, ptr getelementptr (i8, ptr @f, i64 1), i32 5}>
@f = internal global <{i8, ptr, i32}> <{i8 0, ptr getelementptr (i8, ptr @e, i64 1), i32 6}>
@table = internal global {ptr, i32} {ptr @method, i32 8}

define internal i32 @method() {
  %value = load volatile i32, ptr getelementptr (i8, ptr @table, i64 8)
  ret i32 %value
}

define internal void @walk(ptr %first, i32 %steps, ptr %out, i32 %index) noinline {
entry:
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  %digits = phi i32 [0, %entry], [%more, %loop]
  %left = phi i32 [%steps, %entry], [%fewer, %loop]
  %next = load ptr, ptr %p, align 1
  %field = getelementptr %node, ptr %p, i32 0, i32 1
  %digit = load i32, ptr %field, align 1
  %shifted = mul i32 %digits, 10
  %more = add i32 %shifted, %digit
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %exit, label %loop
exit:
  %slot = getelementptr i32, ptr %out, i32 %index
  store i32 %more, ptr %slot
  ret void
}

define ptx_kernel void @k(i32 %steps, ptr %out) {
  call void @walk(ptr @self, i32 %steps, ptr %out, i32 0)
  call void @walk(ptr @a, i32 %steps, ptr %out, i32 1)
  call void @walk(ptr addrspacecast (ptr addrspace(4) @c to ptr), i32 %steps, ptr %out, i32 2)
  call void @walk(ptr getelementptr (i8, ptr @e, i64 1), i32 %steps, ptr %out, i32 3)
  %method = load volatile ptr, ptr @table
  %value = call i32 %method()
  %slot = getelementptr i32, ptr %out, i32 4
  store i32 %value, ptr %slot
  ret void
}
