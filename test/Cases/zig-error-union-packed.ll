; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Zig-style code with no data layout line: an error union returned through sret, a constant with undef padding, a packed bit-field and a three-lane vector.
; THREADS: 1
; EXPECT: 00000009 00000000 00000003 0005aaaa 00000001 00000004 00000009
target triple = "nvptx64-nvidia-cuda"

@"error.Overflow" = private unnamed_addr constant { i32, i16, [2 x i8] } { i32 undef, i16 3, [2 x i8] undef }, align 4
define internal fastcc void @math.add(ptr noalias nonnull sret({ i32, i16, [2 x i8] }) %0, i32 %1, i32 %2) unnamed_addr noinline noredzone {
  %4 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %1, i32 %2)
  %5 = extractvalue { i32, i1 } %4, 1
  br i1 %5, label %6, label %7
6:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %0, ptr align 4 @"error.Overflow", i64 8, i1 false)
  ret void
7:
  %8 = extractvalue { i32, i1 } %4, 0
  store i32 %8, ptr %0, align 4
  %9 = getelementptr inbounds { i32, i16, [2 x i8] }, ptr %0, i32 0, i32 1
  store i16 0, ptr %9, align 2
  ret void
}

define ptx_kernel void @k(ptr %out, ptr %in) {
entry:
  %v1 = load i32, ptr %in, align 4
  %in3 = getelementptr inbounds i32, ptr %in, i64 3
  %v4 = load i32, ptr %in3, align 4
  %in4 = getelementptr inbounds i32, ptr %in, i64 4
  %v5 = load i32, ptr %in4, align 4
  %in20 = getelementptr inbounds i32, ptr %in, i64 20
  %v21 = load i32, ptr %in20, align 4
  %zero = sub i32 %v1, 1
  %zero.i19 = trunc i32 %zero to i19
  %res = alloca { i32, i16, [2 x i8] }, align 4
  %flags = alloca i19, align 4
  %max = add i32 %zero, -1
  %code = getelementptr inbounds i8, ptr %res, i64 4
  call fastcc void @math.add(ptr sret({ i32, i16, [2 x i8] }) %res, i32 %v4, i32 %v5)
  %r0 = load i32, ptr %res, align 4
  store i32 %r0, ptr %out, align 4
  %r1 = load i16, ptr %code, align 2
  %r1.wide = zext i16 %r1 to i32
  %out1 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 %r1.wide, ptr %out1, align 4
  call fastcc void @math.add(ptr sret({ i32, i16, [2 x i8] }) %res, i32 %max, i32 %v5)
  %r2 = load i16, ptr %code, align 2
  %r2.wide = zext i16 %r2 to i32
  %out2 = getelementptr inbounds i32, ptr %out, i64 2
  store i32 %r2.wide, ptr %out2, align 4
  %init = add i19 %zero.i19, -152918
  store volatile i19 %init, ptr %flags, align 4
  %old = load volatile i19, ptr %flags, align 4
  %field = trunc i32 %v21 to i5
  %wide = zext i5 %field to i19
  %moved = shl nuw i19 %wide, 3
  %kept = and i19 %old, -249
  %r3 = or i19 %kept, %moved
  %r3.wide = zext i19 %r3 to i32
  %out3 = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %r3.wide, ptr %out3, align 4
  %t = load <3 x i32>, ptr %in, align 4
  %r4 = mul <3 x i32> %t, %t
  %out4 = getelementptr inbounds i32, ptr %out, i64 4
  store <3 x i32> %r4, ptr %out4, align 4
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
