; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Symbols with dots, spaces, brackets, UTF-8, a leading digit or no name, some of which collide once punctuation becomes an underscore.
; THREADS: 1
; EXPECT: 000003ec fffffffc 00000064 000000c8 00000009 00000063 00000006
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@"pkg.count" = addrspace(1) global i32 100, align 4
@pkg_count = addrspace(1) global i32 200, align 4
@"9 lives" = internal addrspace(1) global [2 x i32] [i32 8, i32 9], align 4
@0 = private unnamed_addr constant [3 x i8] c"abc", align 1
@WARP_SZ = internal addrspace(1) global [2 x i32] [i32 5, i32 6], align 4
define i32 @"list.Stack(u32, 4).push"(i32 %"the value") noinline {
  %r = add i32 %"the value", 1000
  ret i32 %r
}
define internal i32 @"<Gr\C3\B6\C3\9Fe as ops::Neg>::neg"(i32 %x) noinline {
  %r = sub i32 0, %x
  ret i32 %r
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in3 = getelementptr inbounds i32, ptr %in, i64 3
  %v4 = load i32, ptr %in3, align 4
  %r0 = call i32 @"list.Stack(u32, 4).push"(i32 %v4)
  store i32 %r0, ptr %out, align 4
  %r1 = call i32 @"<Gr\C3\B6\C3\9Fe as ops::Neg>::neg"(i32 %v4)
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %r2 = load i32, ptr addrspace(1) @"pkg.count", align 4
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2, ptr %out2, align 4
  %r3 = load i32, ptr addrspace(1) @pkg_count, align 4
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3, ptr %out3, align 4
  %a = getelementptr i32, ptr addrspace(1) @"9 lives", i32 %v1
  %r4 = load i32, ptr addrspace(1) %a, align 4
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store i32 %r4, ptr %out4, align 4
  %b = getelementptr i8, ptr @0, i32 %v2
  %r5 = load i8, ptr %b, align 1
  %r5.wide = zext i8 %r5 to i32
  %out5 = getelementptr inbounds i32, ptr %out, i64 5
  store i32 %r5.wide, ptr %out5, align 4
  %c = getelementptr i32, ptr addrspace(1) @WARP_SZ, i32 %v1
  %r6 = load i32, ptr addrspace(1) %c, align 4
  %out6 = getelementptr inbounds i32, ptr %out, i64 6
  store i32 %r6, ptr %out6, align 4
  ret void
}
