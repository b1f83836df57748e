; With ptxas 13.0 on sm_90, the word at byte 0 is f9fffc03, and not 0180fc03.

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%s.10 = type <{ <4 x double> }>

@g50489_1 = internal constant [4 x <22 x i8>] [<22 x i8> <i8 127, i8 0, i8 1, i8 56, i8 -7, i8 -128, i8 10, i8 1, i8 3, i8 15, i8 -9, i8 -1, i8 107, i8 -110, i8 -39, i8 127, i8 45, i8 31, i8 -128, i8 1, i8 0, i8 32>, <22 x i8> <i8 3, i8 -4, i8 -128, i8 1, i8 -1, i8 -7, i8 65, i8 83, i8 66, i8 127, i8 16, i8 -103, i8 0, i8 8, i8 -31, i8 0, i8 27, i8 0, i8 0, i8 127, i8 -5, i8 -2>, <22 x i8> <i8 -2, i8 11, i8 -128, i8 4, i8 0, i8 -128, i8 -101, i8 2, i8 75, i8 29, i8 73, i8 -124, i8 125, i8 4, i8 2, i8 -2, i8 17, i8 -74, i8 127, i8 -64, i8 92, i8 31>, <22 x i8> <i8 28, i8 -85, i8 6, i8 -72, i8 8, i8 0, i8 7, i8 123, i8 -127, i8 -99, i8 127, i8 -17, i8 -127, i8 -128, i8 39, i8 -128, i8 -57, i8 -83, i8 -3, i8 -128, i8 -7, i8 -80>]
@g50489_2 = internal global [32 x i8] zeroinitializer, align 16
@"$50489_3" = internal addrspace(1) global [8 x i32] [i32 -852072435, i32 -2147483647, i32 134217737, i32 2, i32 33685503, i32 -1732839566, i32 -65793, i32 268435503], align 16
@g50489_4 = internal addrspace(4) constant [8 x <1 x i64>] [<1 x i64> splat (i64 5156891657788172440), <1 x i64> splat (i64 9223372036854775807), <1 x i64> splat (i64 524288), <1 x i64> splat (i64 9223372036854775807), <1 x i64> splat (i64 -30), <1 x i64> splat (i64 878658497), <1 x i64> splat (i64 -281474976710656), <1 x i64> splat (i64 7261551256050422066)]
@g50489_6 = internal addrspace(3) global [16 x i8] poison, align 16
@g50489_7 = internal constant [4 x i32] [i32 156197723, i32 4095, i32 -2147483648, i32 -8392704], align 16
@g50489_8 = internal constant [8 x double] [double 0x4E6714491183D, double 0x3F9000000000000E, double 7.500000e-01, double 0xBFF26FFFFFFFFFFF, double 0x40C0000000000008, double 0xBFEC42865397D7B7, double -3.750000e+00, double 4.750000e+00]
@g50489_9 = internal addrspace(1) constant [8 x double] [double 0xBFAFFFFFFFFFFF84, double 0xFFF8000000000000, double 0x2E2EA69702D51, double 0xC1F0000000000000, double 0x7FEFFFFFFFFFFFFF, double 0x43DFFFFFFFFFFFFF, double 0x47F0000000000001, double 0xC0B0DFC2428B2D3A]
@g50489_10 = internal constant [8 x <4 x bfloat>] zeroinitializer
@g50489_11 = internal constant [4 x %s.10] [%s.10 <{ <4 x double> <double 0x3790000000000000, double 1.500000e+00, double 0x7FEFFFFFFFFFFFFF, double 0xC00DFFFFFFFFFFFF> }>, %s.10 <{ <4 x double> <double -1.000000e+00, double 0x800FFFFFFFFFFFFE, double 0xC02E3D48720D2CE8, double 0x3FF009FFFFFFFFFF> }>, %s.10 <{ <4 x double> <double 0x3FF001FFFFFFFFFF, double 0x3FF00FFFFFFFFFFF, double 0x80000000062FF8FF, double 2.000000e+00> }>, %s.10 <{ <4 x double> <double 0x3800000000000001, double 0x3FF9F00000000000, double 0xFFFFFFFFFF, double 0x404FF80000000001> }>]
@"x<y> 50489_15" = private addrspace(1) constant [12 x i32] [i32 1307309795, i32 1980578834, i32 -255, i32 2048, i32 1152292206, i32 268566527, i32 511, i32 -482077320, i32 1598416964, i32 -1830644265, i32 1586264928, i32 255], align 16

declare void @llvm.memcpy.p0.p1.i64(ptr noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg)

declare void @llvm.memcpy.p3.p0.i64(ptr addrspace(3) noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg)

define dso_local ptx_kernel void @k(ptr %out, ptr %in) {
  %1 = alloca [48 x i8], align 16
  %2 = getelementptr inbounds i32, ptr %in, i32 0
  %3 = load i32, ptr %2, align 4
  %4 = urem i32 %3, 4
  %5 = getelementptr inbounds [4 x <22 x i8>], ptr @g50489_1, i32 0, i32 %4
  %6 = load <22 x i8>, ptr %5, align 32
  %7 = bitcast <22 x i8> %6 to <4 x i44>
  %8 = sext <4 x i44> %7 to <4 x i64>
  %9 = getelementptr inbounds i8, ptr %out, i32 0
  store <4 x i64> %8, ptr %9, align 16
  call void @llvm.memcpy.p0.p1.i64(ptr align 16 @g50489_2, ptr addrspace(1) align 16 @"$50489_3", i64 32, i1 false)
  %10 = getelementptr <4 x i32>, ptr @g50489_2, i32 1
  %11 = load <4 x i32>, ptr %10, align 16
  %12 = getelementptr inbounds i8, ptr %out, i32 48
  store <4 x i32> %11, ptr %12, align 16
  %13 = call <4 x i44> @llvm.abs.v4i44(<4 x i44> %7, i1 false)
  %14 = sext <4 x i44> %13 to <4 x i48>
  %15 = getelementptr inbounds i8, ptr %out, i32 64
  store <4 x i48> %14, ptr %15, align 16
  %16 = getelementptr inbounds i32, ptr %in, i32 52
  %17 = load i32, ptr %16, align 4
  %18 = urem i32 %17, 8
  %19 = getelementptr inbounds [8 x <1 x i64>], ptr addrspace(4) @g50489_4, i32 0, i32 %18
  %20 = load <1 x i64>, ptr addrspace(4) %19, align 8
  %21 = call <1 x i64> @llvm.ctpop.v1i64(<1 x i64> %20)
  %22 = getelementptr inbounds i8, ptr %out, i32 88
  store <1 x i64> %21, ptr %22, align 8
  %23 = call %s.10 @"\C3\A950489_5"(ptr %out, ptr %in, half 0xHBC57)
  call void @llvm.memcpy.p0.p1.i64(ptr align 16 %1, ptr addrspace(1) align 16 @"x<y> 50489_15", i64 48, i1 false)
  ret void
}

declare <4 x i44> @llvm.abs.v4i44(<4 x i44>, i1 immarg)

declare <1 x i64> @llvm.ctpop.v1i64(<1 x i64>)

define internal %s.10 @"\C3\A950489_5"(ptr %out, ptr %in, half %0) {
  %2 = getelementptr inbounds i8, ptr %out, i32 96
  store half %0, ptr %2, align 2
  call void @llvm.memcpy.p3.p0.i64(ptr addrspace(3) align 16 @g50489_6, ptr align 16 @g50489_7, i64 16, i1 false)
  %3 = getelementptr inbounds [8 x i8], ptr addrspace(3) @g50489_6, i32 0
  %4 = getelementptr inbounds i32, ptr %in, i32 44
  %5 = load i32, ptr %4, align 4
  %6 = urem i32 %5, 8
  %7 = getelementptr inbounds [8 x double], ptr @g50489_8, i32 0, i32 %6
  %8 = load double, ptr %7, align 8
  store atomic double %8, ptr addrspace(3) %3 syncscope("singlethread") unordered, align 8
  fence seq_cst
  %9 = getelementptr inbounds i32, ptr %in, i32 60
  %10 = load i32, ptr %9, align 4
  %11 = urem i32 %10, 8
  %12 = getelementptr inbounds [8 x double], ptr addrspace(1) @g50489_9, i32 0, i32 %11
  %13 = load double, ptr addrspace(1) %12, align 8
  %14 = atomicrmw xchg ptr addrspace(3) %3, double %13 seq_cst, align 8
  %15 = getelementptr inbounds i8, ptr %out, i32 100
  store double %14, ptr %15, align 4
  %16 = load atomic double, ptr addrspace(3) %3 seq_cst, align 8
  %17 = getelementptr inbounds i8, ptr %out, i32 112
  store double %16, ptr %17, align 8
  %18 = getelementptr <4 x i32>, ptr addrspace(3) @g50489_6, i32 0
  %19 = load <4 x i32>, ptr addrspace(3) %18, align 16
  %20 = getelementptr inbounds i8, ptr %out, i32 120
  store <4 x i32> %19, ptr %20, align 4
  %21 = getelementptr inbounds i32, ptr %in, i32 1
  %22 = load i32, ptr %21, align 4
  %23 = urem i32 %22, 8
  %24 = getelementptr inbounds [8 x <4 x bfloat>], ptr @g50489_10, i32 0, i32 %23
  %25 = load <4 x bfloat>, ptr %24, align 8
  %26 = bitcast <4 x bfloat> %25 to <2 x float>
  %27 = getelementptr inbounds i8, ptr %out, i32 136
  store <2 x float> %26, ptr %27, align 8
  %28 = getelementptr inbounds i32, ptr %in, i32 3
  %29 = load i32, ptr %28, align 4
  %30 = urem i32 %29, 4
  %31 = getelementptr inbounds [4 x %s.10], ptr @g50489_11, i32 0, i32 %30
  %32 = load %s.10, ptr %31, align 1
  ret %s.10 %32
}
