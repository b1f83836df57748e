//===- buffers.cu - Filling and comparing buffers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The benchmark's own kernels, which nvcc compiles. They are not timed.
//
//===----------------------------------------------------------------------===//

#include <cuda_bf16.h>
#include <cuda_fp16.h>

using Count = unsigned long long;

/// A number in [0, 1) that depends on every bit of \p Key.
static __device__ double uniform(Count Key) {
  for (int Round = 0; Round < 3; ++Round)
    Key = (Key ^ Key >> 31) * 0x9e3779b97f4a7c15 + 1;
  return (Key >> 11) * 0x1p-53;
}

template <typename T>
static __device__ void fill(T *Data, Count N, double Low, double High,
                            Count Seed) {
  for (Count I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += gridDim.x * blockDim.x)
    Data[I] = T(Low + (High - Low) * uniform(Seed + I));
}

/// Adds the squared error, the squared reference and the number of unequal
/// elements to \p Sums.
template <typename T>
static __device__ void compare(const T *Data, const T *Reference, Count N,
                               double *Sums) {
  double Error = 0, Norm = 0, Unequal = 0;
  for (Count I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += gridDim.x * blockDim.x) {
    double Got = double(Data[I]), Expected = double(Reference[I]);
    Error += (Got - Expected) * (Got - Expected);
    Norm += Expected * Expected;
    Unequal += Data[I] != Reference[I];
  }
  atomicAdd(&Sums[0], Error);
  atomicAdd(&Sums[1], Norm);
  atomicAdd(&Sums[2], Unequal);
}

#define DEFINE_KERNELS(Name, T)                                                \
  extern "C" __global__ void fill_##Name(T *Data, Count N, double Low,         \
                                         double High, Count Seed) {            \
    fill(Data, N, Low, High, Seed);                                            \
  }                                                                            \
  extern "C" __global__ void compare_##Name(const T *Data, const T *Reference, \
                                            Count N, double *Sums) {           \
    compare(Data, Reference, N, Sums);                                         \
  }

DEFINE_KERNELS(u8, unsigned char)
DEFINE_KERNELS(i32, int)
DEFINE_KERNELS(u32, unsigned)
DEFINE_KERNELS(i64, long long)
DEFINE_KERNELS(u64, unsigned long long)
DEFINE_KERNELS(f16, __half)
DEFINE_KERNELS(bf16, __nv_bfloat16)
DEFINE_KERNELS(f32, float)
DEFINE_KERNELS(f64, double)
