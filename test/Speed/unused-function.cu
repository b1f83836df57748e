// A device function is exported unless the module is the whole program.

// RUN: %{plugin} && FileCheck %s --check-prefix=KEPT < %t.ptx
// RUN: not %{plugin} -mllvm -nvvmify-options=--whole-program -fgpu-rdc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RDC
// RUN: %{nvcc} && %{plugin} -mllvm -nvvmify-options=--whole-program
// RUN: FileCheck %s < %t.ptx && %{as-short}

// KEPT: .visible .func {{.*}}helper
// CHECK-NOT: helper
// CHECK: .entry k(
// CHECK-NOT: helper
// RDC: error: nvvmify: --whole-program removes the device functions that -fgpu-rdc is for

__device__ float helper(float X) { return sinf(X) * X; }
extern "C" __global__ void k(float *P) { P[0] = helper(P[1]); }
