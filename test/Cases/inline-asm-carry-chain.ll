; RUN: %{assemble}

; WHAT: Inline PTX with several outputs, an early clobber, a tied operand and a carry chain.
; THREADS: 1
; EXPECT: 00000005 00000007 ffffc189 000003e7
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in1 = getelementptr inbounds i32, ptr %in, i64 1
  %v2 = load i32, ptr %in1, align 4
  %in3 = getelementptr inbounds i32, ptr %in, i64 3
  %v4 = load i32, ptr %in3, align 4
  %in8 = getelementptr inbounds i32, ptr %in, i64 8
  %v9 = load i32, ptr %in8, align 4
  %q9 = zext i32 %v9 to i64
  %in20 = getelementptr inbounds i32, ptr %in, i64 20
  %v21 = load i32, ptr %in20, align 4
  %zero = sub i32 %v1, 1
  %lo = add i32 %zero, -16
  %s = call { i32, i32 } asm "add.cc.u32 $0, $2, $4;\0A\09addc.u32 $1, $3, $5;", "=&r,=r,r,r,r,r"(i32 %lo, i32 %v2, i32 %v21, i32 %v4)
  %r0 = extractvalue { i32, i32 } %s, 0
  store i32 %r0, ptr %out, align 4
  %r1 = extractvalue { i32, i32 } %s, 1
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1, ptr %out1, align 4
  %r2 = call i64 asm sideeffect "{ .reg .u64 t; mul.wide.u32 t, $1, $2; add.u64 $0, $0, t; }", "=l,r,n,0"(i32 %lo, i32 1000, i64 %q9)
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i64 %r2, ptr %out2, align 4
  ret void
}
