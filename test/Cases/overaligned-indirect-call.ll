; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Arguments and results with alignstack, called directly and through a pointer.
; THREADS: 1
; EXPECT: 00000003 00000004 00000005 00000006
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%P = type { i32, i32 }
@fp = addrspace(1) global ptr @swap
define %P @swap(i8 %pad, %P alignstack(16) %p) noinline {
  %a = extractvalue %P %p, 0
  %b = extractvalue %P %p, 1
  %r0 = insertvalue %P poison, i32 %b, 0
  %r = insertvalue %P %r0, i32 %a, 1
  ret %P %r
}
define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %p3 = getelementptr i32, ptr %in, i64 2
  %v3 = load i32, ptr %p3, align 4
  %p4 = getelementptr i32, ptr %in, i64 3
  %v4 = load i32, ptr %p4, align 4
  %p5 = getelementptr i32, ptr %in, i64 4
  %v5 = load i32, ptr %p5, align 4
  %p6 = getelementptr i32, ptr %in, i64 5
  %v6 = load i32, ptr %p6, align 4
  %x0 = insertvalue %P poison, i32 %v4, 0
  %x = insertvalue %P %x0, i32 %v3, 1
  %r = call %P @swap(i8 1, %P alignstack(16) %x)
  %y0 = insertvalue %P poison, i32 %v6, 0
  %y = insertvalue %P %y0, i32 %v5, 1
  %f = load volatile ptr, ptr addrspace(1) @fp
  %s = call %P %f(i8 1, %P alignstack(16) %y)
  %a = extractvalue %P %r, 0
  %b = extractvalue %P %r, 1
  %c = extractvalue %P %s, 0
  %d = extractvalue %P %s, 1
  %o0 = getelementptr i32, ptr %out, i64 0
  store i32 %a, ptr %o0, align 4
  %o1 = getelementptr i32, ptr %out, i64 1
  store i32 %b, ptr %o1, align 4
  %o2 = getelementptr i32, ptr %out, i64 2
  store i32 %c, ptr %o2, align 4
  %o3 = getelementptr i32, ptr %out, i64 3
  store i32 %d, ptr %o3, align 4
  ret void
}
