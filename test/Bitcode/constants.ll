; RUN: %{written} | FileCheck %s
; RUN: %{assemble}

; CHECK: @text = constant [3 x i8] c"a\FF\00"
; CHECK: @floats = global [2 x float] [float 1.500000e+00, float -0.000000e+00]
; CHECK: @mixed = global { i64, i16, double, i8* } { i64 -9223372036854775808, i16 16256, double 0x7FF4000000000001, i8* null }
; CHECK: @zeros = global [1000 x i32] zeroinitializer
; CHECK: @unset = addrspace(3) global i32 undef
; CHECK: @address = global i8* bitcast (float* getelementptr inbounds ([2 x float], [2 x float]* @floats, i64 0, i64 1) to i8*)
; CHECK: @number = global i64 ptrtoint ({{.*}}@f to i64)
@text = constant [3 x i8] c"a\FF\00"
@floats = global [2 x float] [float 1.5, float -0.0]
@mixed = global {i64, bfloat, double, ptr} {i64 -9223372036854775808, bfloat 1.0, double 0x7FF4000000000001, ptr null}
@zeros = global [1000 x i32] zeroinitializer
@unset = addrspace(3) global i32 poison
@address = global ptr getelementptr inbounds ([2 x float], ptr @floats, i64 0, i64 1)
@number = global i64 ptrtoint (ptr @f to i64)

define void @f(ptr %p) {
; CHECK: icmp eq i1 {{%.*}}, true
; CHECK: store i128 -18446744073709551617,
; CHECK: store i128 18446744073709551615,
; CHECK: store i128 85065399433376081038215121361612832768,
; CHECK: store i16 32257,
  %flag = load i1, ptr %p
  icmp eq i1 %flag, true
  store i128 -18446744073709551617, ptr %p
  store i128 18446744073709551615, ptr %p
  store fp128 0xL00000000000000003FFF000000000000, ptr %p
  store half 0xH7E01, ptr %p
; CHECK: store <2 x i32> <i32 7, i32 7>,
; CHECK: store <2 x i16> <i16 16256, i16 -16384>,
; CHECK: store <2 x double> <double 1.000000e+00, double undef>,
  store <2 x i32> splat (i32 7), ptr %p
  store <2 x bfloat> <bfloat 1.0, bfloat -2.0>, ptr %p
  store <2 x double> <double 1.0, double poison>, ptr %p
; CHECK: store i8* addrspacecast (i8 addrspace(3)* bitcast (i32 addrspace(3)* @unset to i8 addrspace(3)*) to i8*),
; CHECK: store i8* inttoptr (i64 16 to i8*),
; CHECK: store i64 add (i64 ptrtoint ([3 x i8]* @text to i64), i64 1),
  store ptr addrspacecast (ptr addrspace(3) @unset to ptr), ptr %p
  store ptr inttoptr (i64 16 to ptr), ptr %p
  store i64 add (i64 ptrtoint (ptr @text to i64), i64 1), ptr %p
  ret void
}
