// Both ways to ask for fast math give what nvcc's --use_fast_math does: no more
// and no less.

// RUN: %{nvcc} --use_fast_math
// RUN: %{plugin} -mllvm -nvvmify-options=--fast-math -mllvm -nvvmify-options=--no-prec-sqrt
// RUN: FileCheck %s --implicit-check-not=div.full < %t.ptx && %{as-short}
// RUN: %clang_cuda -O3 -ffast-math --offload-arch=sm_90 --cuda-device-only \
// RUN:   -fpass-plugin=%plugin -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=div.full < %t.ptx && %{as-short}

// The flag must reach device code.
// RUN: %{plugin} -Xarch_host -ffast-math && not grep 'sin.approx' %t.ptx

// CHECK-LABEL: .entry approximate(
// CHECK-DAG: ex2.approx.ftz.f32
// CHECK-DAG: sin.approx.ftz.f32
// CHECK-DAG: div.approx.ftz.f32
// CHECK-DAG: rsqrt.approx.ftz.f32
// CHECK-DAG: lg2.approx.ftz.f32
// CHECK-DAG: tanh.approx.f32
// CHECK-LABEL: .entry exact(
// CHECK-DAG: div.rn.f64
// CHECK-DAG: setp.{{nan|num|neu|eq}}

extern "C" __global__ void approximate(float *P) {
  P[0] = expf(P[1]) / sinf(P[2]);
  P[3] = 1 / sqrtf(P[4]);
  P[5] = powf(P[6], P[7]);
  P[8] = tanhf(P[9]);
}

extern "C" __global__ void exact(double *P, int *IsNaN) {
  P[0] = P[1] / 3;
  *IsNaN = P[2] != P[2];
}
