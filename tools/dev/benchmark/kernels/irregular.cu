//===- irregular.cu - Branches, local arrays and indirect accesses --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each LAUNCH line describes the kernel below it; launches.py has the syntax.
//
//===----------------------------------------------------------------------===//

static __device__ int globalIndex() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

// LAUNCH: tree_search grid=16K block=256 i32=1M f32[1M]=0..1 f32[4M]=0..1 i32[4M]
extern "C" __global__ void tree_search(int Nodes, const float *Keys,
                                       const float *Queries, int *Out) {
  float Query = Queries[globalIndex()];
  int Node = 1;
  while (Node < Nodes)
    Node = 2 * Node + (Keys[Node] < Query);
  Out[globalIndex()] = Node;
}

// LAUNCH: median_filter grid=64x256 block=32x8 i32=2K i32=2K u32[1M]=0..4e9 u32[1M]=0
extern "C" __global__ void median_filter(int Width, int Height,
                                         const unsigned char *In,
                                         unsigned char *Out) {
  int X = globalIndex(), Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X == 0 || Y == 0 || X >= Width - 1 || Y >= Height - 1)
    return;
  unsigned char Window[9];
  for (int K = 0; K < 9; ++K)
    Window[K] = In[(Y + K / 3 - 1) * Width + X + K % 3 - 1];
  for (int A = 0; A < 5; ++A)
    for (int B = A + 1; B < 9; ++B)
      if (Window[B] < Window[A]) {
        unsigned char Larger = Window[A];
        Window[A] = Window[B];
        Window[B] = Larger;
      }
  Out[Y * Width + X] = Window[4];
}

// LAUNCH: top_k grid=1K block=128 i32=128 i32=8 f32[16M]=0..1 f32[1M]
extern "C" __global__ void top_k(int Columns, int K, const float *In,
                                 float *Out) {
  int Rows = gridDim.x * blockDim.x;
  float Best[16];
  for (int J = 0; J < K; ++J)
    Best[J] = -1;
  for (int C = 0; C < Columns; ++C) {
    float V = In[C * Rows + globalIndex()];
    if (V <= Best[K - 1])
      continue;
    int J = K - 1;
    for (; J > 0 && Best[J - 1] < V; --J)
      Best[J] = Best[J - 1];
    Best[J] = V;
  }
  for (int J = 0; J < K; ++J)
    Out[J * Rows + globalIndex()] = Best[J];
}

// LAUNCH: interpreter grid=4K block=256 i32=64 u32[64]=0..4e9 u32[1M]=0..4e9 u32[1M]
extern "C" __global__ void interpreter(int Length, const unsigned *Code,
                                       const unsigned *In, unsigned *Out) {
  unsigned A = In[globalIndex()], B = 1;
  for (int PC = 0; PC < Length; ++PC) {
    unsigned Operand = Code[PC] >> 3;
    switch (PC * 5 % 6) {
    case 0:
      A += Operand;
      break;
    case 1:
      B ^= A * Operand;
      break;
    case 2:
      A = __brev(A) - B;
      break;
    case 3:
      B += __clz(A) + __popc(Operand);
      break;
    case 4:
      A = max(A, B) - min(A, Operand);
      break;
    default:
      A ^= B >> (Operand & 31);
    }
  }
  Out[globalIndex()] = A + B;
}

struct Vector {
  float X, Y, Z;
  __device__ Vector operator+(Vector V) const {
    return {X + V.X, Y + V.Y, Z + V.Z};
  }
  __device__ Vector operator*(float S) const { return {X * S, Y * S, Z * S}; }
  __device__ float length() const { return sqrtf(X * X + Y * Y + Z * Z); }
};

struct Particle {
  Vector Position, Velocity;
};

// LAUNCH: particles grid=8K block=256 tolerance=1e-4 i32=8 f32=0.01 f32[12M]=1..2
extern "C" __global__ void particles(int Steps, float Step, Particle *All) {
  Particle P = All[globalIndex()];
  for (int K = 0; K < Steps; ++K) {
    float R = P.Position.length();
    P.Velocity = P.Velocity + P.Position * (-Step / (R * R * R));
    P.Position = P.Position + P.Velocity * Step;
  }
  All[globalIndex()] = P;
}

// LAUNCH: monte_carlo grid=1K block=256 i32=32 f64=0.05 f64[256K]
extern "C" __global__ void monte_carlo(int Steps, double Volatility,
                                       double *Out) {
  unsigned State = globalIndex() * 2654435761u + 1;
  auto Uniform = [&] {
    State ^= State << 13;
    State ^= State >> 17;
    State ^= State << 5;
    return (State + 0.5) / 4294967296.0;
  };
  double Price = 1;
  for (int K = 0; K < Steps; ++K) {
    double Radius = sqrt(-2 * log(Uniform()));
    Price *= exp(Volatility * Radius * cos(6.283185307179586 * Uniform()));
  }
  Out[globalIndex()] = Price;
}

// LAUNCH: fourier grid=8K block=256 tolerance=1e-4 f32[8M]=-1..1 f32[8M]
extern "C" __global__ void fourier(const float2 *In, float2 *Out) {
  __shared__ float2 Data[512];
  for (int I = threadIdx.x; I < 512; I += blockDim.x)
    Data[__brev(I) >> 23] = In[blockIdx.x * 512 + I];
  for (int Half = 1; Half < 512; Half *= 2) {
    __syncthreads();
    int K = threadIdx.x % Half, I = (threadIdx.x - K) * 2 + K;
    float Sine, Cosine;
    sincospif(-float(K) / Half, &Sine, &Cosine);
    float2 A = Data[I], B = Data[I + Half];
    float2 T = {B.x * Cosine - B.y * Sine, B.x * Sine + B.y * Cosine};
    Data[I] = {A.x + T.x, A.y + T.y};
    Data[I + Half] = {A.x - T.x, A.y - T.y};
  }
  __syncthreads();
  for (int I = threadIdx.x; I < 512; I += blockDim.x)
    Out[blockIdx.x * 512 + I] = Data[I];
}

// LAUNCH: unfold grid=2K block=256 i32=9M i32=256 i32=256 i32=3 f32[1M]=-1..1 f32[9M]
extern "C" __global__ void unfold(int N, int Height, int Width, int Side,
                                  const float *In, float *Out) {
  for (int I = globalIndex(); I < N; I += gridDim.x * blockDim.x) {
    int X = I % Width, Y = I / Width % Height, Plane = I / Width / Height;
    X += Plane % Side - Side / 2;
    Y += Plane / Side % Side - Side / 2;
    bool Inside = X >= 0 && X < Width && Y >= 0 && Y < Height;
    Out[I] = Inside ? In[(Plane / Side / Side * Height + Y) * Width + X] : 0;
  }
}

// LAUNCH: edit_distance grid=1K block=128 i32=24 u32[1M]=0..4e9 u32[8]=0..4e9 i32[128K]
extern "C" __global__ void edit_distance(int Length, const char *Words,
                                         const char *Pattern, int *Out) {
  const char *Word = Words + 32 * globalIndex();
  short Row[33];
  for (int J = 0; J <= Length; ++J)
    Row[J] = J;
  for (int I = 0; I < Length; ++I) {
    int Diagonal = Row[0]++;
    for (int J = 0; J < Length; ++J) {
      int Changed = Diagonal + ((Word[I] & 3) != (Pattern[J] & 3));
      Diagonal = Row[J + 1];
      Row[J + 1] = min(Changed, min(Diagonal, Row[J]) + 1);
    }
  }
  Out[globalIndex()] = Row[Length];
}

// LAUNCH: matrix_vector grid=1K block=256 i32=4K f32[32M]=-1..1 f32[4K]=-1..1 f32[8K]
extern "C" __global__ void matrix_vector(int Columns, const float *Matrix,
                                         const float *X, float *Y) {
  size_t Row = globalIndex() / warpSize;
  float Sum = 0;
  for (int C = threadIdx.x % warpSize; C < Columns; C += warpSize)
    Sum += Matrix[Row * Columns + C] * X[C];
  for (int Step = warpSize / 2; Step > 0; Step /= 2)
    Sum += __shfl_down_sync(~0u, Sum, Step);
  if (threadIdx.x % warpSize == 0)
    Y[Row] = Sum;
}
