//===- applied.cu - Kernels of applications -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each LAUNCH line describes the kernel below it; launches.py has the syntax.
//
//===----------------------------------------------------------------------===//

// LAUNCH: nbody grid=256 block=128 shared=2K tolerance=1e-4 i32=4K f32=0.01 f32[128K]=0..1 f32[128K]
extern "C" __global__ void nbody(int Sources, float Softening,
                                 const float4 *Bodies, float4 *Forces) {
  extern __shared__ float4 Tile[];
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  float4 Self = Bodies[I], Force = {0, 0, 0, 0};
  for (int Start = 0; Start < Sources; Start += blockDim.x) {
    Tile[threadIdx.x] = Bodies[Start + threadIdx.x];
    __syncthreads();
    for (int J = 0; J < blockDim.x; ++J) {
      float4 Other = Tile[J];
      float X = Other.x - Self.x, Y = Other.y - Self.y, Z = Other.z - Self.z;
      float Inverse = rsqrtf(X * X + Y * Y + Z * Z + Softening);
      float Pull = Other.w * Inverse * Inverse * Inverse;
      Force.x += X * Pull;
      Force.y += Y * Pull;
      Force.z += Z * Pull;
    }
    __syncthreads();
  }
  Forces[I] = Force;
}

// LAUNCH: convolution grid=64x256 block=32x8 i32=2K i32=2K i32=3 f32[4M]=-1..1 f32[49]=0..1 f32[4M]
extern "C" __global__ void convolution(int Width, int Height, int Radius,
                                       const float *In, const float *Weights,
                                       float *Out) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  float Sum = 0;
  for (int DY = -Radius; DY <= Radius; ++DY)
    for (int DX = -Radius; DX <= Radius; ++DX) {
      int Row = min(max(Y + DY, 0), Height - 1);
      int Column = min(max(X + DX, 0), Width - 1);
      Sum += In[Row * Width + Column] *
             Weights[(DY + Radius) * (2 * Radius + 1) + DX + Radius];
    }
  Out[Y * Width + X] = Sum;
}

// LAUNCH: sparse_product grid=2K block=256 i32=512K i32[512K]=8..25 i32[12M]=0..64K f64[12M]=-1..1 f64[64K]=-1..1 f64[512K]
extern "C" __global__ void sparse_product(int Rows, const int *Lengths,
                                          const int *Columns,
                                          const double *Values, const double *X,
                                          double *Y) {
  int Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  double Sum = 0;
  for (int K = 0; K < Lengths[Row]; ++K)
    Sum += Values[K * Rows + Row] * X[Columns[K * Rows + Row]];
  Y[Row] = Sum;
}

// The explicit fma calls keep the chaotic orbits the same for every compiler.
// LAUNCH: mandelbrot grid=128x128 block=16x16 i32=2K i32=128 i32[4M]
extern "C" __global__ void mandelbrot(int Side, int Limit, int *Out) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  double CR = fma(double(X), 3.0 / Side, -2.0);
  double CI = fma(double(Y), 3.0 / Side, -1.5);
  double R = 0, I = 0;
  int Steps = 0;
  for (; Steps < Limit && fma(R, R, I * I) < 4; ++Steps) {
    double Next = fma(R, R, fma(-I, I, CR));
    I = fma(2 * R, I, CI);
    R = Next;
  }
  Out[Y * Side + X] = Steps;
}

template <typename Operation>
static __device__ float warpReduce(float V, Operation Combine) {
  for (int Step = 16; Step > 0; Step /= 2)
    V = Combine(V, __shfl_xor_sync(~0u, V, Step));
  return V;
}

// LAUNCH: softmax grid=8K block=32x4 i32=512 f32[16M]=-4..4 f32[16M]
extern "C" __global__ void softmax(int Columns, const float *In, float *Out) {
  size_t Row = (size_t)(blockIdx.x * blockDim.y + threadIdx.y) * Columns;
  float Max = -INFINITY, Sum = 0;
  for (int C = threadIdx.x; C < Columns; C += 32)
    Max = fmaxf(Max, In[Row + C]);
  Max = warpReduce(Max, [](float A, float B) { return fmaxf(A, B); });
  for (int C = threadIdx.x; C < Columns; C += 32)
    Sum += expf(In[Row + C] - Max);
  Sum = warpReduce(Sum, [](float A, float B) { return A + B; });
  for (int C = threadIdx.x; C < Columns; C += 32)
    Out[Row + C] = expf(In[Row + C] - Max) / Sum;
}

// LAUNCH: bitonic_sort grid=8K block=512 shared=2K u32[4M]=0..4e9 u32[4M]
extern "C" __global__ void bitonic_sort(const unsigned *In, unsigned *Out) {
  extern __shared__ unsigned Keys[];
  unsigned T = threadIdx.x, I = blockIdx.x * blockDim.x + T;
  Keys[T] = In[I];
  __syncthreads();
  for (unsigned Run = 2; Run <= blockDim.x; Run *= 2)
    for (unsigned Step = Run / 2; Step > 0; Step /= 2) {
      unsigned Partner = T ^ Step;
      if (Partner > T) {
        unsigned A = Keys[T], B = Keys[Partner];
        if ((A > B) == ((T & Run) == 0)) {
          Keys[T] = B;
          Keys[Partner] = A;
        }
      }
      __syncthreads();
    }
  Out[I] = Keys[T];
}

// LAUNCH: broadcast_add grid=2K block=256 i64=15M i64=48 i64=320 f32[15M]=-1..1 f32[48]=-1..1 f32[320]=-1..1 f32[15M]
extern "C" __global__ void broadcast_add(long N, long Channels, long Width,
                                         const float *In, const float *Scale,
                                         const float *Bias, float *Out) {
  for (long I = (long)blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += (long)gridDim.x * blockDim.x)
    Out[I] = In[I] * Scale[I / Width % Channels] + Bias[I % Width];
}

// LAUNCH: power_mod grid=4K block=256 u32=4000000007 u32=998244353 u32[1M]=1..9e8 u32[1M]
extern "C" __global__ void power_mod(unsigned Exponent, unsigned Modulus,
                                     const unsigned *In, unsigned *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long Base = In[I], Result = 1;
  for (unsigned E = Exponent; E; E /= 2) {
    if (E & 1)
      Result = Result * Base % Modulus;
    Base = Base * Base % Modulus;
  }
  Out[I] = Result;
}

// LAUNCH: nearest_center grid=2K block=256 i32=32 i32=8 f32[4M]=0..1 f32[256]=0..1 i32[512K]
extern "C" __global__ void nearest_center(int Centers, int Dimensions,
                                          const float *Points,
                                          const float *Means, int *Out) {
  int I = blockIdx.x * blockDim.x + threadIdx.x, Best = 0;
  float Least = INFINITY;
  for (int C = 0; C < Centers; ++C) {
    float Distance = 0;
    for (int D = 0; D < Dimensions; ++D) {
      float Gap = Points[I * Dimensions + D] - Means[C * Dimensions + D];
      Distance = fmaf(Gap, Gap, Distance);
    }
    if (Distance < Least) {
      Least = Distance;
      Best = C;
    }
  }
  Out[I] = Best;
}

// LAUNCH: scatter grid=16K block=256 i32[4M]=0..64K f32[4M]=0..1 f32[64K]=0 i32[64K]=0 u64[64K]=0
extern "C" __global__ void scatter(const int *Slots, const float *Values,
                                   float *Sums, int *Last,
                                   unsigned long long *Counts) {
  int I = blockIdx.x * blockDim.x + threadIdx.x, Slot = Slots[I];
  atomicAdd(&Sums[Slot], Values[I]);
  atomicMax(&Last[Slot], I);
  atomicAdd(&Counts[Slot], 1);
}

// LAUNCH: compare_swap grid=16K block=256 i32[4M]=0..1M u32[4M]=0..1000 u32[1M]=0
extern "C" __global__ void
compare_swap(const int *Slots, const unsigned *Values, unsigned *Sums) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned *Sum = &Sums[Slots[I]], Seen = *Sum, Expected;
  do {
    Expected = Seen;
    Seen = atomicCAS(Sum, Expected, (Expected + Values[I]) % 65521);
  } while (Seen != Expected);
}

// LAUNCH: matmul_blocked grid=32x32 block=256 i32=2K f32[4M]=-1..1 f32[4M]=-1..1 f32[4M]
extern "C" __global__ void __launch_bounds__(256)
    matmul_blocked(int N, const float *__restrict__ A,
                   const float *__restrict__ B, float *__restrict__ C) {
  __shared__ __align__(16) float As[16][64], Bs[16][64];
  int T = threadIdx.x, X = T % 16 * 4, Y = T / 16 * 4;
  int Row = blockIdx.y * 64, Column = blockIdx.x * 64;
  float Sums[4][4] = {};
  for (int Start = 0; Start < N; Start += 16) {
    float4 V = *(const float4 *)&A[(Row + T / 4) * N + Start + T % 4 * 4];
    As[T % 4 * 4][T / 4] = V.x;
    As[T % 4 * 4 + 1][T / 4] = V.y;
    As[T % 4 * 4 + 2][T / 4] = V.z;
    As[T % 4 * 4 + 3][T / 4] = V.w;
    *(float4 *)&Bs[T / 16][X] =
        *(const float4 *)&B[(Start + T / 16) * N + Column + X];
    __syncthreads();
#pragma unroll
    for (int K = 0; K < 16; ++K)
      for (int I = 0; I < 4; ++I)
        for (int J = 0; J < 4; ++J)
          Sums[I][J] += As[K][Y + I] * Bs[K][X + J];
    __syncthreads();
  }
  for (int I = 0; I < 4; ++I)
    for (int J = 0; J < 4; ++J)
      C[(Row + Y + I) * N + Column + X + J] = Sums[I][J];
}
