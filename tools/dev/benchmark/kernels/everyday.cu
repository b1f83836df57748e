//===- everyday.cu - Kernels as tutorials write them ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each handles one element a thread, and has no `restrict`. Each LAUNCH line
// describes the kernel below it; launches.py has the syntax.
//
//===----------------------------------------------------------------------===//

// LAUNCH: vector_add grid=39063 block=256 f32[10000000]=-1..1 f32[10000000]=-1..1 f32[10000000] i32=10000000
extern "C" __global__ void vector_add(const float *A, const float *B, float *C,
                                      int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    C[I] = A[I] + B[I];
}

// LAUNCH: scale grid=39063 block=128 f32[5000000]=-1..1 f32=1.0001 i32=5000000
extern "C" __global__ void scale(float *X, float A, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    X[I] *= A;
}

// LAUNCH: fill grid=39063 block=256 f32[10000000] f32=2.5 i32=10000000
extern "C" __global__ void fill(float *X, float V, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    X[I] = V;
}

// LAUNCH: relu grid=16384 block=256 f32[4M]=-1..1 f32[4M] i32=4M
extern "C" __global__ void relu(const float *In, float *Out, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Out[I] = In[I] > 0 ? In[I] : 0;
}

// LAUNCH: gelu grid=49152 block=128 f32[6M]=-1..1 f32[6M] i32=6M
extern "C" __global__ void gelu(const float *In, float *Out, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N) {
    float X = In[I];
    Out[I] = 0.5f * X * (1 + tanhf(0.79788456f * (X + 0.044715f * X * X * X)));
  }
}

// LAUNCH: add_bias grid=24576 block=256 f32[6291456]=-1..1 f32[768]=-1..1 f32[6291456] i32=8192 i32=768
extern "C" __global__ void add_bias(const float *In, const float *Bias,
                                    float *Out, int Rows, int Columns) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Rows * Columns)
    Out[I] = In[I] + Bias[I % Columns];
}

// LAUNCH: batch_norm grid=25088 block=256 f32[6422528]=-1..1 f32[64]=-1..1 f32[64]=1..2 f32[6422528] i32=6422528 i32=64 i32=3136
extern "C" __global__ void batch_norm(const float *In, const float *Mean,
                                      const float *Variance, float *Out, int N,
                                      int Channels, int Pixels) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  int C = I / Pixels % Channels;
  Out[I] = (In[I] - Mean[C]) * rsqrtf(Variance[C] + 1e-5f);
}

// LAUNCH: embedding grid=24576 block=256 i32[8192]=0..9999 f32[7680000]=-1..1 f32[6291456] i32=8192 i32=768
extern "C" __global__ void embedding(const int *Tokens, const float *Table,
                                     float *Out, int Count, int Width) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count * Width)
    Out[I] = Table[Tokens[I / Width] * Width + I % Width];
}

// LAUNCH: gather grid=11719 block=256 f32[100000]=-1..1 i32[3000000]=0..99999 f32[3000000] i32=3000000
extern "C" __global__ void gather(const float *In, const int *Index, float *Out,
                                  int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Out[I] = In[Index[I]];
}

// LAUNCH: move_particles grid=7813 block=256 f32[2000003]=-1..1 f32[2000003]=-1..1 f32[2000003]=-1..1 f32=0.001 i32=2000003
extern "C" __global__ void move_particles(float *Position, float *Velocity,
                                          const float *Force, float Step,
                                          int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N) {
    Velocity[I] += Step * Force[I];
    Position[I] += Step * Velocity[I];
  }
}

// LAUNCH: grayscale grid=240x135 block=16x16 tolerance=0 u8[24883200]=0..255 u8[8294400] i32=3840 i32=2160
extern "C" __global__ void grayscale(const unsigned char *Colour,
                                     unsigned char *Gray, int Width,
                                     int Height) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < Width && Y < Height) {
    int At = Y * Width + X;
    Gray[At] = (54 * Colour[3 * At] + 183 * Colour[3 * At + 1] +
                19 * Colour[3 * At + 2]) >>
               8;
  }
}

// LAUNCH: threshold grid=32400 block=256 u8[8294400]=0..255 u8[8294400] i32=128 i32=8294400
extern "C" __global__ void threshold(const unsigned char *In,
                                     unsigned char *Out, int Level, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Out[I] = In[I] > Level ? 255 : 0;
}

// LAUNCH: box_blur grid=120x68 block=16x16 u8[2073600]=0..255 u8[2073600] i32=1920 i32=1080 i32=2
extern "C" __global__ void box_blur(const unsigned char *In, unsigned char *Out,
                                    int Width, int Height, int Radius) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X >= Width || Y >= Height)
    return;
  int Sum = 0, Count = 0;
  for (int Row = Y - Radius; Row <= Y + Radius; ++Row)
    for (int Column = X - Radius; Column <= X + Radius; ++Column)
      if (Row >= 0 && Row < Height && Column >= 0 && Column < Width) {
        Sum += In[Row * Width + Column];
        ++Count;
      }
  Out[Y * Width + X] = Sum / Count;
}

// LAUNCH: sobel grid=120x68 block=16x16 f32[2073600]=-1..1 f32[2073600]=0 i32=1920 i32=1080
extern "C" __global__ void sobel(const float *In, float *Out, int W, int H) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < 1 || Y < 1 || X >= W - 1 || Y >= H - 1)
    return;
  const float *At = In + Y * W + X;
  float DX =
      At[1 - W] + 2 * At[1] + At[W + 1] - At[-W - 1] - 2 * At[-1] - At[W - 1];
  float DY =
      At[W - 1] + 2 * At[W] + At[W + 1] - At[-W - 1] - 2 * At[-W] - At[1 - W];
  Out[Y * W + X] = sqrtf(DX * DX + DY * DY);
}

// LAUNCH: fir_filter grid=7813 block=256 f32[2000016]=-1..1 f32[16]=-1..1 f32[2000000] i32=2000000 i32=16
extern "C" __global__ void fir_filter(const float *In, const float *Taps,
                                      float *Out, int N, int Count) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  float Sum = 0;
  for (int K = 0; K < Count; ++K)
    Sum += Taps[K] * In[I + K];
  Out[I] = Sum;
}

// LAUNCH: convolve grid=94x63 block=16x16 f32[1510016]=-1..1 f32[25]=-1..1 f32[1500000] i32=1500 i32=1000 i32=5
extern "C" __global__ void convolve(const float *In, const float *Mask,
                                    float *Out, int Width, int Height,
                                    int Size) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X >= Width || Y >= Height)
    return;
  float Sum = 0;
  for (int Row = 0; Row < Size; ++Row)
    for (int Column = 0; Column < Size; ++Column)
      Sum += Mask[Row * Size + Column] *
             In[(Y + Row) * (Width + Size - 1) + X + Column];
  Out[Y * Width + X] = Sum;
}

// LAUNCH: max_pool grid=6272 block=256 f32[6422528]=-1..1 f32[1605632] i32=1605632 i32=28 i32=2
extern "C" __global__ void max_pool(const float *In, float *Out, int N,
                                    int Width, int Window) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  int X = I % Width, Y = I / Width;
  float Most = -INFINITY;
  for (int Row = 0; Row < Window; ++Row)
    for (int Column = 0; Column < Window; ++Column)
      Most = fmaxf(
          Most, In[(Y * Window + Row) * Width * Window + X * Window + Column]);
  Out[I] = Most;
}

// LAUNCH: heat_1d grid=15626 block=256 f32[4000001]=-1..1 f32[4000001]=0 f32=0.25 i32=4000001
extern "C" __global__ void heat_1d(const float *Old, float *New, float Rate,
                                   int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I > 0 && I < N - 1)
    New[I] = Old[I] + Rate * (Old[I - 1] - 2 * Old[I] + Old[I + 1]);
}

// LAUNCH: jacobi_2d grid=63x250 block=32x8 f64[4000000]=-1..1 f64[4000000]=0 i32=2000
extern "C" __global__ void jacobi_2d(const double *Old, double *New, int N) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X > 0 && Y > 0 && X < N - 1 && Y < N - 1)
    New[Y * N + X] = 0.25 * (Old[Y * N + X - 1] + Old[Y * N + X + 1] +
                             Old[(Y - 1) * N + X] + Old[(Y + 1) * N + X]);
}

// LAUNCH: laplace_3d grid=20x20x40 block=8x8x4 f32[4096000]=-1..1 f32[4096000]=0 i32=160
extern "C" __global__ void laplace_3d(const float *In, float *Out, int N) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  int Z = blockIdx.z * blockDim.z + threadIdx.z;
  if (X < 1 || Y < 1 || Z < 1 || X > N - 2 || Y > N - 2 || Z > N - 2)
    return;
  int At = (Z * N + Y) * N + X;
  Out[At] = In[At - 1] + In[At + 1] + In[At - N] + In[At + N] + In[At - N * N] +
            In[At + N * N] - 6 * In[At];
}

// LAUNCH: life grid=125x125 block=16x16 u8[4000000]=0..2 u8[4000000] i32=2000
extern "C" __global__ void life(const unsigned char *Old, unsigned char *New,
                                int N) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X >= N || Y >= N)
    return;
  int Alive = -Old[Y * N + X];
  for (int DY = -1; DY <= 1; ++DY)
    for (int DX = -1; DX <= 1; ++DX)
      Alive += Old[(Y + DY + N) % N * N + (X + DX + N) % N];
  New[Y * N + X] = Alive == 3 || (Alive == 2 && Old[Y * N + X]);
}

// LAUNCH: naive_transpose grid=125x94 block=16x16 f32[3000000]=-1..1 f32[3000000] i32=2000 i32=1500
extern "C" __global__ void naive_transpose(const float *In, float *Out,
                                           int Width, int Height) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < Width && Y < Height)
    Out[X * Height + Y] = In[Y * Width + X];
}

// LAUNCH: naive_matmul grid=63x63 block=16x16 f32[100000]=-1..1 f32[100000]=-1..1 f32[1000000] i32=1000 i32=100
extern "C" __global__ void naive_matmul(const float *A, const float *B,
                                        float *C, int N, int Inner) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X >= N || Y >= N)
    return;
  float Sum = 0;
  for (int K = 0; K < Inner; ++K)
    Sum += A[Y * Inner + K] * B[K * N + X];
  C[Y * N + X] = Sum;
}

// LAUNCH: column_sums grid=196 block=256 f32[5000000]=-1..1 f32[50000] i32=100 i32=50000
extern "C" __global__ void column_sums(const float *In, float *Sums, int Rows,
                                       int Columns) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= Columns)
    return;
  Sums[I] = 0;
  for (int Row = 0; Row < Rows; ++Row)
    Sums[I] += In[Row * Columns + I];
}
