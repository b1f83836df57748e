// Kernels that read one table stay in one part, so the cubin has its 64 KB once.

// RUN: clang -xc --target=nvptx64-nvidia-cuda -march=sm_90 -O3 -S -emit-llvm %s -o %t.ll
// RUN: nvvmify compile --arch=sm_90 %t.ll -o %t.cubin
// RUN: test $(wc -c < %t.cubin) -lt 131072
// RUN: %{nvcc} && %{compile} %t.ll -o %t.ptx && FileCheck %s < %t.ptx && %{as-short}

// CHECK-COUNT-8: .entry

#include "Inputs/table.h"

#ifdef __CUDACC__
#define ENTRY extern "C" __global__
#else
#define ENTRY __attribute__((nvptx_kernel))
#define __device__
#endif

static __device__ const unsigned Table[] = {R16K(1)};

#define KERNEL(N)                                                              \
  ENTRY void k##N(unsigned *P) {                                               \
    unsigned Hash = *P + N;                                                    \
    _Pragma("unroll") for (int I = 0; I < 48; I++) Hash =                      \
        Table[Hash & 16383] ^ (Hash >> 3);                                     \
    *P = Hash;                                                                 \
  }

// clang-format off
KERNEL(0) KERNEL(1) KERNEL(2) KERNEL(3) KERNEL(4) KERNEL(5) KERNEL(6) KERNEL(7)
    // clang-format on
