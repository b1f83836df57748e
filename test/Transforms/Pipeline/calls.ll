; What libNVVM does itself must get through the passes and the writer.
; RUN: %{both-readers}

module asm ".global .u32 from_module_asm;"

; PTX: .global .u32 from_module_asm;
; PTX: methods[2] = {factorial, cases};
@methods = addrspace(4) constant [2 x ptr] [ptr @factorial, ptr @cases]

; PTX-LABEL: factorial(
; PTX: call.uni
define hidden i32 @factorial(i32 %n) uwtable ssp align 64 section ".text.hot" {
  %done = icmp ult i32 %n, 2
  br i1 %done, label %base, label %step
base:
  ret i32 1
step:
  %less = sub i32 %n, 1
  %inner = call i32 @factorial(i32 %less)
  %r = udiv i32 %n, %inner
  ret i32 %r
}

declare i32 @personality(...)

; A call that can't unwind needs no landing pad. Unreachable code may use its own result, on which
; the legacy reader hangs.
; PTX-LABEL: cases(
; PTX-NOT: personality
define i32 @cases(i32 %n) personality ptr @personality {
entry:
  switch i32 %n, label %never [i32 0, label %call
                               i32 1, label %done]
call:
  %value = invoke i32 @factorial(i32 5) nounwind to label %done unwind label %pad
pad:
  %exception = landingpad {ptr, i32} cleanup
  resume {ptr, i32} %exception
dead:
  %a = add i32 %b, 1
  %b = add i32 %a, 1
  br label %done
done:
  %r = phi i32 [7, %entry], [%value, %call], [%b, %dead]
  ret i32 %r
never:
  unreachable
}

; PTX-LABEL: .entry k(
; PTX: .callprototype (.param .b32 _) _ (.param .b32 _);
define ptx_kernel void @k(i32 %i, ptr %out) {
  %slot = getelementptr ptr, ptr addrspace(4) @methods, i32 %i
  %method = load ptr, ptr addrspace(4) %slot
  %r = call i32 %method(i32 %i)
  store i32 %r, ptr %out
  ret void
}
