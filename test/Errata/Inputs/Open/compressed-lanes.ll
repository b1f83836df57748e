; On the route gpu+sm75, the word at byte 228 has garbage in its upper half.

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@"x<y> 40131_1" = internal global [160 x i8] zeroinitializer, align 16
@g40131_2 = linkonce_odr addrspace(1) global [40 x i32] [i32 1, i32 488549200, i32 -2147483647, i32 898629189, i32 2083289508, i32 -5, i32 -19, i32 1073741825, i32 -2147483648, i32 2147483647, i32 -2147483648, i32 -30, i32 22, i32 -2049, i32 -57581, i32 5, i32 4, i32 -2147483648, i32 1, i32 -28, i32 -134217737, i32 -2147483647, i32 8388607, i32 -129, i32 -491396068, i32 -2092167223, i32 -536870911, i32 32, i32 14, i32 128, i32 -2147483648, i32 1073741824, i32 16384, i32 104, i32 506649726, i32 4101, i32 1378899370, i32 -1, i32 608549770, i32 -857865], align 16
@g40131_11 = internal addrspace(1) constant [8 x <3 x i16>] [<3 x i16> <i16 -2, i16 -12575, i16 -25232>, <3 x i16> <i16 0, i16 -8, i16 4>, <3 x i16> <i16 9, i16 -32768, i16 -10>, <3 x i16> <i16 -5445, i16 17, i16 7>, <3 x i16> <i16 -17, i16 -33, i16 -10>, <3 x i16> <i16 1024, i16 -32767, i16 0>, <3 x i16> <i16 -18581, i16 24591, i16 -2>, <3 x i16> <i16 0, i16 32767, i16 -1>]
@g40131_12 = internal addrspace(4) constant [8 x <8 x i16>] [<8 x i16> <i16 16383, i16 11, i16 -2, i16 0, i16 -128, i16 -2, i16 -2048, i16 -17317>, <8 x i16> <i16 32479, i16 1023, i16 -32767, i16 32767, i16 4, i16 63, i16 4095, i16 0>, <8 x i16> <i16 512, i16 1626, i16 -19427, i16 7, i16 -32768, i16 16385, i16 -1, i16 25031>, <8 x i16> <i16 257, i16 1, i16 6053, i16 11, i16 5097, i16 8191, i16 -32767, i16 -32768>, <8 x i16> <i16 -5082, i16 7, i16 -10, i16 -30841, i16 32767, i16 -2, i16 127, i16 -1>, <8 x i16> <i16 0, i16 29680, i16 -9, i16 -2, i16 -20630, i16 -16383, i16 -1, i16 0>, <8 x i16> <i16 -1, i16 64, i16 -63, i16 7, i16 1024, i16 5, i16 32767, i16 -1>, <8 x i16> <i16 0, i16 3720, i16 255, i16 14571, i16 1, i16 23204, i16 7472, i16 -322>]
@g40131_13 = addrspace(1) constant [8 x <8 x i1>] [<8 x i1> <i1 true, i1 false, i1 true, i1 false, i1 false, i1 false, i1 true, i1 true>, <8 x i1> <i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 false, i1 true>, <8 x i1> <i1 false, i1 true, i1 false, i1 false, i1 false, i1 true, i1 true, i1 false>, <8 x i1> <i1 false, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 true>, <8 x i1> <i1 true, i1 false, i1 true, i1 true, i1 true, i1 false, i1 true, i1 false>, <8 x i1> <i1 true, i1 true, i1 false, i1 true, i1 true, i1 false, i1 true, i1 false>, <8 x i1> <i1 true, i1 true, i1 false, i1 true, i1 true, i1 true, i1 false, i1 true>, <8 x i1> <i1 false, i1 false, i1 true, i1 true, i1 false, i1 false, i1 false, i1 true>]
@g40131_14 = internal addrspace(4) constant [8 x <8 x i16>] [<8 x i16> <i16 -127, i16 -6933, i16 16641, i16 2, i16 18874, i16 32767, i16 0, i16 6761>, <8 x i16> <i16 18300, i16 1, i16 -30909, i16 -4095, i16 -2, i16 8816, i16 16383, i16 -32768>, <8 x i16> zeroinitializer, <8 x i16> <i16 17374, i16 2, i16 128, i16 -32767, i16 13302, i16 16385, i16 -18151, i16 1>, <8 x i16> <i16 1, i16 32767, i16 -32768, i16 16, i16 32767, i16 0, i16 1, i16 0>, <8 x i16> <i16 0, i16 31217, i16 9, i16 28872, i16 -18746, i16 -11475, i16 -32767, i16 1024>, <8 x i16> <i16 0, i16 -15667, i16 -21, i16 63, i16 28499, i16 13080, i16 18602, i16 0>, <8 x i16> <i16 -32768, i16 -4435, i16 -29988, i16 12419, i16 1973, i16 32767, i16 1, i16 21>]
@g40131_16 = private addrspace(4) constant [8 x i64] [i64 -131071, i64 -1332771088042084301, i64 -4897679214018283676, i64 9, i64 -9223372036854775808, i64 0, i64 -2, i64 55]
@g40131_17 = addrspace(1) global [8 x i32] [i32 2147483647, i32 801, i32 -2147483648, i32 261371718, i32 1120892116, i32 -1727335012, i32 662304260, i32 444556982]
@g40131_18 = internal constant [8 x double] [double 0xC60B81168506024E, double 0xFFF4000000000000, double 2.500000e-01, double 0xC7EFFFFFFFFFFFFF, double 0x935DEFC55C5033ED, double 0x3FF002000FFFFFFF, double 0x7FFFFFFFFFFFF, double 0x7578894FB710191B]
@g40131_22 = internal addrspace(3) global float poison, align 4
@"\C3\A940131_23" = linkonce_odr addrspace(1) global [8 x float] [float 0x4005FFFFE0000000, float 0xC1682B96A0000000, float 0xBFF6EFFFE0000000, float 0x400FFFFFE0000000, float 4.750000e+00, float 0x3F1D4E5120000000, float 0x4070812340000000, float 0x3810000000000000]
@"$40131_24" = internal addrspace(3) global [2 x { i8, ptr addrspace(3), i32 }] poison, align 8
@g40131_25 = private constant [8 x i32] [i32 -2147483647, i32 19, i32 -504420617, i32 -2147483648, i32 -866553914, i32 1, i32 0, i32 15]

define dso_local ptx_kernel void @k40131(ptr %out, ptr %in) {
  call void @llvm.memcpy.p0.p1.i64(ptr align 16 @"x<y> 40131_1", ptr addrspace(1) align 16 @g40131_2, i64 160, i1 false)
  %1 = getelementptr inbounds i32, ptr %in, i32 37
  %2 = load i32, ptr %1, align 4
  %3 = urem i32 %2, 7
  %4 = getelementptr inbounds [4 x i8], ptr @"x<y> 40131_1", i32 %3
  %5 = getelementptr inbounds [4 x i8], ptr @"x<y> 40131_1", i32 1
  %6 = load [34 x i32], ptr %4, align 4
  store [34 x i32] %6, ptr %5, align 4
  %7 = call fastcc <3 x i16> @g40131_5(ptr %out, ptr %in, i32 signext -873724889)
  %8 = getelementptr inbounds i32, ptr %in, i32 27
  %9 = load i32, ptr %8, align 4
  %10 = urem i32 %9, 8
  %11 = getelementptr inbounds [8 x <8 x i16>], ptr addrspace(4) @g40131_12, i32 0, i32 %10
  %12 = load <8 x i16>, ptr addrspace(4) %11, align 16
  %13 = getelementptr inbounds i32, ptr %in, i32 56
  %14 = load i32, ptr %13, align 4
  %15 = urem i32 %14, 8
  %16 = getelementptr inbounds [8 x <8 x i1>], ptr addrspace(1) @g40131_13, i32 0, i32 %15
  %17 = load <8 x i1>, ptr addrspace(1) %16, align 1
  %18 = getelementptr inbounds i32, ptr %in, i32 4
  %19 = load i32, ptr %18, align 4
  %20 = urem i32 %19, 8
  %21 = getelementptr inbounds [8 x <8 x i16>], ptr addrspace(4) @g40131_14, i32 0, i32 %20
  %22 = load <8 x i16>, ptr addrspace(4) %21, align 16
  %23 = call <8 x i16> @llvm.experimental.vector.compress.v8i16(<8 x i16> %12, <8 x i1> %17, <8 x i16> %22)
  %24 = getelementptr inbounds i8, ptr %out, i32 224
  store <8 x i16> %23, ptr %24, align 16
  %25 = getelementptr inbounds i32, ptr %in, i32 51
  %26 = load i32, ptr %25, align 4
  %27 = urem i32 %26, 8
  %28 = getelementptr inbounds [8 x i64], ptr addrspace(4) @g40131_16, i32 0, i32 %27
  %29 = load i64, ptr addrspace(4) %28, align 8
  %30 = getelementptr inbounds i32, ptr %in, i32 17
  %31 = load i32, ptr %30, align 4
  %32 = urem i32 %31, 8
  %33 = getelementptr inbounds [8 x i32], ptr addrspace(1) @g40131_17, i32 0, i32 %32
  %34 = load i32, ptr addrspace(1) %33, align 4
  %35 = getelementptr inbounds i32, ptr %in, i32 4
  %36 = load i32, ptr %35, align 4
  %37 = urem i32 %36, 8
  %38 = getelementptr inbounds [8 x double], ptr @g40131_18, i32 0, i32 %37
  %39 = load double, ptr %38, align 8
  %40 = call i64 (ptr, ptr, ...) @a.b.40131_15(ptr %out, ptr %in, i64 %29, i32 %34, double %39)
  %41 = getelementptr inbounds i32, ptr %in, i32 10
  %42 = load i32, ptr %41, align 4
  %43 = urem i32 %42, 8
  %44 = getelementptr inbounds [8 x float], ptr addrspace(1) @"\C3\A940131_23", i32 0, i32 %43
  %45 = load float, ptr addrspace(1) %44, align 4
  store float %45, ptr addrspace(3) @g40131_22, align 4
  %46 = addrspacecast ptr addrspace(3) @"$40131_24" to ptr
  %47 = getelementptr inbounds i32, ptr %in, i32 27
  %48 = load i32, ptr %47, align 4
  %49 = urem i32 %48, 2
  %50 = getelementptr { i8, ptr addrspace(3), i32 }, ptr %46, i32 %49
  %51 = getelementptr inbounds nuw { i8, ptr addrspace(3), i32 }, ptr %50, i32 0, i32 2
  %52 = getelementptr inbounds i32, ptr %in, i32 2
  %53 = load i32, ptr %52, align 4
  %54 = urem i32 %53, 8
  %55 = getelementptr inbounds [8 x i32], ptr @g40131_25, i32 0, i32 %54
  %56 = load i32, ptr %55, align 4
  store i32 %56, ptr %51, align 4
  %57 = getelementptr inbounds nuw { i8, ptr addrspace(3), i32 }, ptr %50, i32 0, i32 1
  store volatile ptr addrspace(3) @g40131_22, ptr %57, align 8
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p1.i64(ptr noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg) #0

; Function Attrs: noinline
define internal fastcc <3 x i16> @g40131_5(ptr %out, ptr %in, i32 signext %0) #1 {
  %2 = getelementptr inbounds i32, ptr %in, i32 6
  %3 = load i32, ptr %2, align 4
  %4 = urem i32 %3, 8
  %5 = getelementptr inbounds [8 x <3 x i16>], ptr addrspace(1) @g40131_11, i32 0, i32 %4
  %6 = load <3 x i16>, ptr addrspace(1) %5, align 8
  ret <3 x i16> %6
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare <8 x i16> @llvm.experimental.vector.compress.v8i16(<8 x i16>, <8 x i1>, <8 x i16>) #2

define internal i64 @a.b.40131_15(ptr %out, ptr %in, ...) {
  %1 = alloca ptr, align 8
  %2 = alloca ptr, align 8
  call void @llvm.va_start.p0(ptr %1)
  call void @llvm.va_copy.p0(ptr %2, ptr %1)
  %3 = va_arg ptr %1, i64
  %4 = va_arg ptr %1, i32
  %5 = va_arg ptr %1, double
  %6 = va_arg ptr %2, i64
  call void @llvm.va_end.p0(ptr %1)
  call void @llvm.va_end.p0(ptr %2)
  ret i64 %6
}

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_copy.p0(ptr, ptr) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #3

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #1 = { noinline }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn }
