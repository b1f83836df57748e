; RUN: %{run-original}
; RUN: %{run-written}
; RUN: %{assemble}

; WHAT: Aggregates of several sizes and alignments go byval and by value, directly and through a pointer.
; THREADS: 1
; EXPECT: 00010001 00010001 00030003 00030003 00060006 06050605 00090009 00090009 00140014 00140014
target triple = "nvptx64-nvidia-cuda"

@byval0.address = addrspace(1) global ptr @byval0
define i32 @byval0(i8 %pad, ptr byval([1 x i8]) align 1 %s) noinline {
  %p = getelementptr i8, ptr %s, i32 0
  %last = load i8, ptr %p
  %address = ptrtoint ptr %s to i32
  %misaligned = and i32 %address, 0
  %wide = zext i8 %last to i32
  %r = add i32 %wide, %misaligned
  ret i32 %r
}

@value0.address = addrspace(1) global ptr @value0
define i32 @value0(i8 %pad, [1 x i8] %s) noinline {
  %last = extractvalue [1 x i8] %s, 0
  %r = zext i8 %last to i32
  ret i32 %r
}

@byval1.address = addrspace(1) global ptr @byval1
define i32 @byval1(i8 %pad, ptr byval({ i8, i8, i8 }) align 1 %s) noinline {
  %p = getelementptr i8, ptr %s, i32 2
  %last = load i8, ptr %p
  %address = ptrtoint ptr %s to i32
  %misaligned = and i32 %address, 0
  %wide = zext i8 %last to i32
  %r = add i32 %wide, %misaligned
  ret i32 %r
}

@value1.address = addrspace(1) global ptr @value1
define i32 @value1(i8 %pad, { i8, i8, i8 } %s) noinline {
  %last = extractvalue { i8, i8, i8 } %s, 2
  %r = zext i8 %last to i32
  ret i32 %r
}

@byval2.address = addrspace(1) global ptr @byval2
define i32 @byval2(i8 %pad, ptr byval([3 x i16]) align 2 %s) noinline {
  %p = getelementptr i8, ptr %s, i32 5
  %last = load i8, ptr %p
  %address = ptrtoint ptr %s to i32
  %misaligned = and i32 %address, 1
  %wide = zext i8 %last to i32
  %r = add i32 %wide, %misaligned
  ret i32 %r
}

@value2.address = addrspace(1) global ptr @value2
define i32 @value2(i8 %pad, [3 x i16] %s) noinline {
  %last = extractvalue [3 x i16] %s, 2
  %r = zext i16 %last to i32
  ret i32 %r
}

@byval3.address = addrspace(1) global ptr @byval3
define i32 @byval3(i8 %pad, ptr byval([9 x i8]) align 1 %s) noinline {
  %p = getelementptr i8, ptr %s, i32 8
  %last = load i8, ptr %p
  %address = ptrtoint ptr %s to i32
  %misaligned = and i32 %address, 0
  %wide = zext i8 %last to i32
  %r = add i32 %wide, %misaligned
  ret i32 %r
}

@value3.address = addrspace(1) global ptr @value3
define i32 @value3(i8 %pad, [9 x i8] %s) noinline {
  %last = extractvalue [9 x i8] %s, 8
  %r = zext i8 %last to i32
  ret i32 %r
}

@byval4.address = addrspace(1) global ptr @byval4
define i32 @byval4(i8 %pad, ptr byval([5 x i32]) align 32 %s) noinline {
  %p = getelementptr i8, ptr %s, i32 19
  %last = load i8, ptr %p
  %address = ptrtoint ptr %s to i32
  %misaligned = and i32 %address, 31
  %wide = zext i8 %last to i32
  %r = add i32 %wide, %misaligned
  ret i32 %r
}

@byval5.address = addrspace(1) global ptr @byval5
define i32 @byval5(i8 %pad, ptr byval([5 x i32]) align 256 %s) noinline {
  %p = getelementptr i8, ptr %s, i32 19
  %last = load i8, ptr %p
  %address = ptrtoint ptr %s to i32
  %misaligned = and i32 %address, 255
  %wide = zext i8 %last to i32
  %r = add i32 %wide, %misaligned
  ret i32 %r
}

define ptx_kernel void @k(ptr %out, ptr %in) {
  %bytes = alloca [20 x i8], align 256
  store [20 x i8] c"\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14", ptr %bytes
  %byval0.f = load volatile ptr, ptr addrspace(1) @byval0.address
  %byval0.a = call i32 %byval0.f(i8 1, ptr byval([1 x i8]) align 1 %bytes)
  %byval0.b = call i32 @byval0(i8 1, ptr byval([1 x i8]) align 1 %bytes)
  %byval0.high = shl i32 %byval0.a, 16
  %byval0.both = or i32 %byval0.high, %byval0.b
  %byval0.out = getelementptr i32, ptr %out, i32 0
  store i32 %byval0.both, ptr %byval0.out
  %value0.v = load [1 x i8], ptr %bytes
  %value0.f = load volatile ptr, ptr addrspace(1) @value0.address
  %value0.a = call i32 %value0.f(i8 1, [1 x i8] %value0.v)
  %value0.b = call i32 @value0(i8 1, [1 x i8] %value0.v)
  %value0.high = shl i32 %value0.a, 16
  %value0.both = or i32 %value0.high, %value0.b
  %value0.out = getelementptr i32, ptr %out, i32 1
  store i32 %value0.both, ptr %value0.out
  %byval1.f = load volatile ptr, ptr addrspace(1) @byval1.address
  %byval1.a = call i32 %byval1.f(i8 1, ptr byval({ i8, i8, i8 }) align 1 %bytes)
  %byval1.b = call i32 @byval1(i8 1, ptr byval({ i8, i8, i8 }) align 1 %bytes)
  %byval1.high = shl i32 %byval1.a, 16
  %byval1.both = or i32 %byval1.high, %byval1.b
  %byval1.out = getelementptr i32, ptr %out, i32 2
  store i32 %byval1.both, ptr %byval1.out
  %value1.v = load { i8, i8, i8 }, ptr %bytes
  %value1.f = load volatile ptr, ptr addrspace(1) @value1.address
  %value1.a = call i32 %value1.f(i8 1, { i8, i8, i8 } %value1.v)
  %value1.b = call i32 @value1(i8 1, { i8, i8, i8 } %value1.v)
  %value1.high = shl i32 %value1.a, 16
  %value1.both = or i32 %value1.high, %value1.b
  %value1.out = getelementptr i32, ptr %out, i32 3
  store i32 %value1.both, ptr %value1.out
  %byval2.f = load volatile ptr, ptr addrspace(1) @byval2.address
  %byval2.a = call i32 %byval2.f(i8 1, ptr byval([3 x i16]) align 2 %bytes)
  %byval2.b = call i32 @byval2(i8 1, ptr byval([3 x i16]) align 2 %bytes)
  %byval2.high = shl i32 %byval2.a, 16
  %byval2.both = or i32 %byval2.high, %byval2.b
  %byval2.out = getelementptr i32, ptr %out, i32 4
  store i32 %byval2.both, ptr %byval2.out
  %value2.v = load [3 x i16], ptr %bytes
  %value2.f = load volatile ptr, ptr addrspace(1) @value2.address
  %value2.a = call i32 %value2.f(i8 1, [3 x i16] %value2.v)
  %value2.b = call i32 @value2(i8 1, [3 x i16] %value2.v)
  %value2.high = shl i32 %value2.a, 16
  %value2.both = or i32 %value2.high, %value2.b
  %value2.out = getelementptr i32, ptr %out, i32 5
  store i32 %value2.both, ptr %value2.out
  %byval3.f = load volatile ptr, ptr addrspace(1) @byval3.address
  %byval3.a = call i32 %byval3.f(i8 1, ptr byval([9 x i8]) align 1 %bytes)
  %byval3.b = call i32 @byval3(i8 1, ptr byval([9 x i8]) align 1 %bytes)
  %byval3.high = shl i32 %byval3.a, 16
  %byval3.both = or i32 %byval3.high, %byval3.b
  %byval3.out = getelementptr i32, ptr %out, i32 6
  store i32 %byval3.both, ptr %byval3.out
  %value3.v = load [9 x i8], ptr %bytes
  %value3.f = load volatile ptr, ptr addrspace(1) @value3.address
  %value3.a = call i32 %value3.f(i8 1, [9 x i8] %value3.v)
  %value3.b = call i32 @value3(i8 1, [9 x i8] %value3.v)
  %value3.high = shl i32 %value3.a, 16
  %value3.both = or i32 %value3.high, %value3.b
  %value3.out = getelementptr i32, ptr %out, i32 7
  store i32 %value3.both, ptr %value3.out
  %byval4.f = load volatile ptr, ptr addrspace(1) @byval4.address
  %byval4.a = call i32 %byval4.f(i8 1, ptr byval([5 x i32]) align 32 %bytes)
  %byval4.b = call i32 @byval4(i8 1, ptr byval([5 x i32]) align 32 %bytes)
  %byval4.high = shl i32 %byval4.a, 16
  %byval4.both = or i32 %byval4.high, %byval4.b
  %byval4.out = getelementptr i32, ptr %out, i32 8
  store i32 %byval4.both, ptr %byval4.out
  %byval5.f = load volatile ptr, ptr addrspace(1) @byval5.address
  %byval5.a = call i32 %byval5.f(i8 1, ptr byval([5 x i32]) align 256 %bytes)
  %byval5.b = call i32 @byval5(i8 1, ptr byval([5 x i32]) align 256 %bytes)
  %byval5.high = shl i32 %byval5.a, 16
  %byval5.both = or i32 %byval5.high, %byval5.b
  %byval5.out = getelementptr i32, ptr %out, i32 9
  store i32 %byval5.both, ptr %byval5.out
  ret void
}
