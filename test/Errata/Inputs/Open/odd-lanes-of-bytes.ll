; On the route gpu, the word at byte 0 is f9fffc03, and not 0180fc03.

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%s.10 = type <{ <4 x double> }>

@g50489_1 = internal constant [4 x <22 x i8>] [<22 x i8> <i8 127, i8 0, i8 1, i8 56, i8 -7, i8 -128, i8 10, i8 1, i8 3, i8 15, i8 -9, i8 -1, i8 107, i8 -110, i8 -39, i8 127, i8 45, i8 31, i8 -128, i8 1, i8 0, i8 32>, <22 x i8> <i8 3, i8 -4, i8 -128, i8 1, i8 -1, i8 -7, i8 65, i8 83, i8 66, i8 127, i8 16, i8 -103, i8 0, i8 8, i8 -31, i8 0, i8 27, i8 0, i8 0, i8 127, i8 -5, i8 -2>, <22 x i8> <i8 -2, i8 11, i8 -128, i8 4, i8 0, i8 -128, i8 -101, i8 2, i8 75, i8 29, i8 73, i8 -124, i8 125, i8 4, i8 2, i8 -2, i8 17, i8 -74, i8 127, i8 -64, i8 92, i8 31>, <22 x i8> <i8 28, i8 -85, i8 6, i8 -72, i8 8, i8 0, i8 7, i8 123, i8 -127, i8 -99, i8 127, i8 -17, i8 -127, i8 -128, i8 39, i8 -128, i8 -57, i8 -83, i8 -3, i8 -128, i8 -7, i8 -80>]
@g50489_6 = internal addrspace(3) global [16 x i8] poison, align 16
@g50489_9 = internal addrspace(1) constant [8 x double] [double 0xBFAFFFFFFFFFFF84, double 0xFFF8000000000000, double 0x2E2EA69702D51, double 0xC1F0000000000000, double 0x7FEFFFFFFFFFFFFF, double 0x43DFFFFFFFFFFFFF, double 0x47F0000000000001, double 0xC0B0DFC2428B2D3A]
@g50489_11 = internal constant [4 x %s.10] [%s.10 <{ <4 x double> <double 0x3790000000000000, double 1.500000e+00, double 0x7FEFFFFFFFFFFFFF, double 0xC00DFFFFFFFFFFFF> }>, %s.10 <{ <4 x double> <double -1.000000e+00, double 0x800FFFFFFFFFFFFE, double 0xC02E3D48720D2CE8, double 0x3FF009FFFFFFFFFF> }>, %s.10 <{ <4 x double> <double 0x3FF001FFFFFFFFFF, double 0x3FF00FFFFFFFFFFF, double 0x80000000062FF8FF, double 2.000000e+00> }>, %s.10 <{ <4 x double> <double 0x3800000000000001, double 0x3FF9F00000000000, double 0xFFFFFFFFFF, double 0x404FF80000000001> }>]

define dso_local ptx_kernel void @k(ptr %out, ptr %in) {
bb:
  %i1 = getelementptr inbounds i32, ptr %in, i32 0
  %i2 = load i32, ptr %i1, align 4
  %i3 = urem i32 %i2, 4
  %i4 = getelementptr inbounds [4 x <22 x i8>], ptr @g50489_1, i32 0, i32 %i3
  %i5 = load <22 x i8>, ptr %i4, align 32
  %i6 = bitcast <22 x i8> %i5 to <4 x i44>
  %i7 = sext <4 x i44> %i6 to <4 x i64>
  %i8 = getelementptr inbounds i8, ptr %out, i32 0
  store <4 x i64> %i7, ptr %i8, align 16
  %i12 = call <4 x i44> @llvm.abs.v4i44(<4 x i44> %i6, i1 false)
  %i13 = sext <4 x i44> %i12 to <4 x i48>
  %i14 = getelementptr inbounds i8, ptr %out, i32 64
  store <4 x i48> %i13, ptr %i14, align 16
  %i22 = call %s.10 @"\C3\A950489_5"(ptr %out, ptr %in, half 0xHBC57)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i44> @llvm.abs.v4i44(<4 x i44>, i1 immarg) #0

define internal %s.10 @"\C3\A950489_5"(ptr %out, ptr %in, half %arg) {
bb:
  %i1 = getelementptr inbounds [8 x i8], ptr addrspace(3) @g50489_6, i32 0
  %i7 = getelementptr inbounds i32, ptr %in, i32 60
  %i8 = load i32, ptr %i7, align 4
  %i9 = urem i32 %i8, 8
  %i10 = getelementptr inbounds [8 x double], ptr addrspace(1) @g50489_9, i32 0, i32 %i9
  %i11 = load double, ptr addrspace(1) %i10, align 8
  %i12 = atomicrmw xchg ptr addrspace(3) %i1, double %i11 seq_cst, align 8
  %i14 = load atomic double, ptr addrspace(3) %i1 seq_cst, align 8
  %i26 = getelementptr inbounds i32, ptr %in, i32 3
  %i27 = load i32, ptr %i26, align 4
  %i28 = urem i32 %i27, 4
  %i29 = getelementptr inbounds [4 x %s.10], ptr @g50489_11, i32 0, i32 %i28
  %i30 = load %s.10, ptr %i29, align 1
  ret %s.10 %i30
}

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
