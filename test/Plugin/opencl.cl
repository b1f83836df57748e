// An OpenCL kernel declares where its pointers point, as it does from clang alone.

// DEFINE: %{clang} = clang --target=nvptx64-nvidia-nvcl --cuda-path=%cuda -Wno-unknown-cuda-version -fpass-plugin=%plugin -S %s -o -
// RUN: %{clang} -march=sm_90 -O2 | FileCheck %s
// RUN: %{clang} -march=sm_90 -O0 | FileCheck %s
// RUN: %{clang} -march=sm_100 -O2 | FileCheck %s

// CHECK:      .entry k(
// CHECK-NEXT: .ptr .global .align 4 k_param_0
// CHECK-NEXT: .ptr .shared .align 4 k_param_1
// CHECK-NEXT: .ptr .const .align 4 k_param_2
kernel void k(global float *out, local float *tile, constant float *weights) {
  unsigned i = __nvvm_read_ptx_sreg_tid_x();
  tile[i] = weights[i];
  __syncthreads();
  out[i] = tile[1 - i];
}
