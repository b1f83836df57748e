//===- libraries.cu - Tensor cores, bfloat and CUB ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each LAUNCH line describes the kernel below it; launches.py has the syntax.
//
//===----------------------------------------------------------------------===//

#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cuda_bf16.h>
#include <mma.h>

// LAUNCH: matmul_tensor grid=32x32 block=32x2x2 i32=2K f16[4M]=-1..1 f16[4M]=-1..1 f32[4M]
extern "C" __global__ void matmul_tensor(int N, const __half *A,
                                         const __half *B, float *C) {
  using namespace nvcuda::wmma;
  int Row = (blockIdx.y * 2 + threadIdx.z) * 32;
  int Column = (blockIdx.x * 2 + threadIdx.y) * 32;
  fragment<matrix_a, 16, 16, 16, __half, row_major> As[2];
  fragment<matrix_b, 16, 16, 16, __half, col_major> Bs[2];
  fragment<accumulator, 16, 16, 16, float> Sums[2][2];
  for (auto &Pair : Sums)
    for (auto &Sum : Pair)
      fill_fragment(Sum, 0);
  for (int K = 0; K < N; K += 16) {
    for (int I = 0; I < 2; ++I) {
      load_matrix_sync(As[I], A + (Row + I * 16) * N + K, N);
      load_matrix_sync(Bs[I], B + (Column + I * 16) * N + K, N);
    }
    for (int I = 0; I < 2; ++I)
      for (int J = 0; J < 2; ++J)
        mma_sync(Sums[I][J], As[I], Bs[J], Sums[I][J]);
  }
  for (int I = 0; I < 2; ++I)
    for (int J = 0; J < 2; ++J)
      store_matrix_sync(C + (Row + I * 16) * N + Column + J * 16, Sums[I][J], N,
                        mem_row_major);
}

// LAUNCH: bfloat_norm grid=8K block=32x4 tolerance=1e-2 i32=512 bf16[32M]=-2..2 bf16[1K]=0..1 bf16[32M]
extern "C" __global__ void bfloat_norm(int Pairs, const __nv_bfloat162 *In,
                                       const __nv_bfloat162 *Weights,
                                       __nv_bfloat162 *Out) {
  int Row = (blockIdx.x * blockDim.y + threadIdx.y) * Pairs;
  float Sum = 0;
  for (int C = threadIdx.x; C < Pairs; C += 32) {
    float2 V = __bfloat1622float2(In[Row + C]);
    Sum += V.x * V.x + V.y * V.y;
  }
  for (int Step = 16; Step > 0; Step /= 2)
    Sum += __shfl_xor_sync(~0u, Sum, Step);
  __nv_bfloat162 Scale = __float2bfloat162_rn(rsqrtf(Sum / (2 * Pairs)));
  for (int C = threadIdx.x; C < Pairs; C += 32)
    Out[Row + C] = In[Row + C] * Scale * Weights[C];
}

// LAUNCH: bfloat_gelu grid=2K block=256 tolerance=1e-2 i32=32M bf16[32M]=-3..3 bf16[32M]
extern "C" __global__ void bfloat_gelu(int N, const __nv_bfloat16 *In,
                                       __nv_bfloat16 *Out) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += gridDim.x * blockDim.x) {
    float X = __bfloat162float(In[I]);
    float Inner = 0.7978846f * (X + 0.044715f * X * X * X);
    Out[I] = __float2bfloat16(0.5f * X * (1 + tanhf(Inner)));
  }
}

// LAUNCH: cub_sort grid=4K block=128 u32[4M]=0..4e9 u32[4M]
extern "C" __global__ void __launch_bounds__(128)
    cub_sort(const unsigned *In, unsigned *Out) {
  using Sort = cub::BlockRadixSort<unsigned, 128, 8>;
  __shared__ Sort::TempStorage Storage;
  unsigned Keys[8];
  cub::LoadDirectStriped<128>(threadIdx.x, In + blockIdx.x * 1024, Keys);
  Sort(Storage).SortBlockedToStriped(Keys);
  cub::StoreDirectStriped<128>(threadIdx.x, Out + blockIdx.x * 1024, Keys);
}

// LAUNCH: cub_scan grid=16K block=256 i32[32M]=0..100 i32[32M]
extern "C" __global__ void __launch_bounds__(256)
    cub_scan(const int *In, int *Out) {
  using Load = cub::BlockLoad<int, 256, 8, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<int, 256, 8, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<int, 256>;
  __shared__ union {
    Load::TempStorage ForLoad;
    Scan::TempStorage ForScan;
    Store::TempStorage ForStore;
  } Storage;
  int Items[8];
  Load(Storage.ForLoad).Load(In + blockIdx.x * 2048, Items);
  __syncthreads();
  Scan(Storage.ForScan).ExclusiveSum(Items, Items);
  __syncthreads();
  Store(Storage.ForStore).Store(Out + blockIdx.x * 2048, Items);
}
