//===- core.cu - Twelve common kernels ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each LAUNCH line describes the kernel below it; launches.py has the syntax.
//
//===----------------------------------------------------------------------===//

#include <cuda_fp16.h>

// LAUNCH: saxpy grid=128K block=256 i32=32M f32=1.5 f32[32M]=-1..1 f32[32M]=-1..1
extern "C" __global__ void saxpy(int N, float A, const float *X, float *Y) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Y[I] = A * X[I] + Y[I];
}

// LAUNCH: transpose grid=128x128 block=32x8 i32=4K i32=4K f32[16M]=-1..1 f32[16M]
extern "C" __global__ void transpose(int Width, int Height, const float *In,
                                     float *Out) {
  __shared__ float Tile[32][33];
  int X = blockIdx.x * 32 + threadIdx.x, Y = blockIdx.y * 32;
  for (int R = threadIdx.y; R < 32; R += blockDim.y)
    if (X < Width && Y + R < Height)
      Tile[R][threadIdx.x] = In[(Y + R) * Width + X];
  __syncthreads();
  X = blockIdx.y * 32 + threadIdx.x;
  Y = blockIdx.x * 32;
  for (int R = threadIdx.y; R < 32; R += blockDim.y)
    if (X < Height && Y + R < Width)
      Out[(Y + R) * Height + X] = Tile[threadIdx.x][R];
}

// LAUNCH: matmul_tiled grid=64x64 block=16x16 i32=1K f32[1M]=-1..1 f32[1M]=-1..1 f32[1M]
extern "C" __global__ void matmul_tiled(int N, const float *A, const float *B,
                                        float *C) {
  __shared__ float As[16][16], Bs[16][16];
  int X = threadIdx.x, Y = threadIdx.y;
  int Row = blockIdx.y * 16 + Y, Column = blockIdx.x * 16 + X;
  float Sum = 0;
  for (int T = 0; T < N; T += 16) {
    As[Y][X] = A[Row * N + T + X];
    Bs[Y][X] = B[(T + Y) * N + Column];
    __syncthreads();
    for (int K = 0; K < 16; ++K)
      Sum += As[Y][K] * Bs[K][X];
    __syncthreads();
  }
  C[Row * N + Column] = Sum;
}

// LAUNCH: stencil grid=16x64 block=32x8 i32=512 i32=512 i32=64 f32=0.1 f32[16M]=-1..1 f32[16M]=0
extern "C" __global__ void stencil(int NX, int NY, int NZ, float Rate,
                                   const float *In, float *Out) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < 1 || X >= NX - 1 || Y < 1 || Y >= NY - 1)
    return;
  for (int Z = 1; Z < NZ - 1; ++Z) {
    int I = (Z * NY + Y) * NX + X;
    float Around = In[I - 1] + In[I + 1] + In[I - NX] + In[I + NX] +
                   In[I - NX * NY] + In[I + NX * NY];
    Out[I] = In[I] + Rate * (Around - 6 * In[I]);
  }
}

// LAUNCH: reduce grid=4K block=256 shared=1K i32=32M f32[32M]=0..1 f32[4K]
extern "C" __global__ void reduce(int N, const float *In, float *Out) {
  extern __shared__ float Partial[];
  float Sum = 0;
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += gridDim.x * blockDim.x)
    Sum += In[I];
  Partial[threadIdx.x] = Sum;
  __syncthreads();
  for (unsigned Step = blockDim.x / 2; Step > 0; Step /= 2) {
    if (threadIdx.x < Step)
      Partial[threadIdx.x] += Partial[threadIdx.x + Step];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Partial[0];
}

// LAUNCH: warp_scan grid=16K block=256 i32=8 u32[4M]=0..1000 u32[4M]
extern "C" __global__ void warp_scan(int Rounds, const unsigned *In,
                                     unsigned *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x, Lane = threadIdx.x % 32;
  unsigned V = In[I];
  for (int R = 0; R < Rounds; ++R) {
    for (int Step = 1; Step < 32; Step *= 2) {
      unsigned Below = __shfl_up_sync(~0u, V, Step);
      if (Lane >= Step)
        V += Below;
    }
    V ^= __ballot_sync(~0u, V & 4) >> Lane;
  }
  Out[I] = V;
}

static __device__ float normalCDF(float X) {
  return 0.5f * erfcf(-X * 0.70710678f);
}

// LAUNCH: black_scholes grid=64K block=256 i32=16M f32=0.02 f32=0.3 f32[16M]=5..30 f32[16M]=1..100 f32[16M]=0.25..10 f32[16M]
extern "C" __global__ void black_scholes(int N, float Rate, float Volatility,
                                         const float *Spot, const float *Strike,
                                         const float *Years, float *Call) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  float S = Spot[I], K = Strike[I], T = Years[I];
  float Spread = Volatility * sqrtf(T);
  float D = (logf(S / K) + (Rate + Volatility * Volatility / 2) * T) / Spread;
  Call[I] = S * normalCDF(D) - K * expf(-Rate * T) * normalCDF(D - Spread);
}

// LAUNCH: hash64 grid=16K block=256 i32=32 u64[4M]=0..1e18 u64[4M]
extern "C" __global__ void hash64(int Rounds, const unsigned long long *In,
                                  unsigned long long *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long H = In[I];
  for (int R = 0; R < Rounds; ++R) {
    H = (H ^ H >> 30) * 0xbf58476d1ce4e5b9;
    H = (H << 27 | H >> 37) + __popcll(H) + R;
  }
  Out[I] = H % 1000000007 + H / 3;
}

// LAUNCH: modmul128 grid=1K block=256 i32=8 u64=2305843009213693951 u64[256K]=1..1e18 u64[256K]
extern "C" __global__ void modmul128(int Rounds, unsigned long long Modulus,
                                     const unsigned long long *In,
                                     unsigned long long *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long V = In[I];
  for (int R = 0; R < Rounds; ++R)
    V = ((unsigned __int128)V * V + R) % Modulus;
  Out[I] = V;
}

// LAUNCH: half_polynomial grid=32K block=256 tolerance=2e-3 i32=24 f16[16M]=-0.9..0.9 f16[24]=-1..1 f16[16M]
extern "C" __global__ void half_polynomial(int Degree, const __half2 *In,
                                           const __half *Coefficients,
                                           __half2 *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  __half2 X = In[I], Sum = __float2half2_rn(0);
  for (int K = 0; K < Degree; ++K)
    Sum = __hfma2(Sum, X, __half2half2(Coefficients[K]));
  Out[I] = __hmul2(Sum, X);
}

// LAUNCH: histogram grid=2K block=256 i32=32M u32=200 u32[32M]=0..4e9 u32[256]=0
extern "C" __global__ void histogram(int N, unsigned Bins, const unsigned *In,
                                     unsigned *Out) {
  __shared__ unsigned Counts[256];
  for (unsigned B = threadIdx.x; B < Bins; B += blockDim.x)
    Counts[B] = 0;
  __syncthreads();
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += gridDim.x * blockDim.x)
    atomicAdd(&Counts[In[I] % Bins], 1);
  __syncthreads();
  for (unsigned B = threadIdx.x; B < Bins; B += blockDim.x)
    atomicAdd(&Out[B], Counts[B]);
}

struct Spring {
  float Stiffness, Damping, Step;
};

static __device__ __noinline__ float
acceleration(const Spring &S, const float *Position, const float *Velocity) {
  return -S.Stiffness * *Position - S.Damping * *Velocity;
}

static __device__ __noinline__ void advance(const Spring &S, float &Position,
                                            float &Velocity) {
  Velocity += S.Step * acceleration(S, &Position, &Velocity);
  Position += S.Step * Velocity;
}

// LAUNCH: calls grid=4K block=256 i32=32 f32=0.01 f32[1M]=1..2 f32[1M]
extern "C" __global__ void calls(int Steps, float Step, const float *In,
                                 float *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Spring S = {In[I], In[I] / 8, Step};
  float Position = 1, Velocity = 0;
  for (int K = 0; K < Steps; ++K)
    advance(S, Position, Velocity);
  Out[I] = Position;
}
