// A local array of constants folds into the code, and a copy out of shared
// memory stays one wide load. The unrelated copy needs the workaround
// `copied-constant`, which must touch neither.

// RUN: %{like-nvcc}

// CHECK-LABEL: .entry table(
// CHECK-COUNT-1: ld.global.f64
// CHECK-NOT: {{ld\.}}
// CHECK: ret;
// CHECK-LABEL: .entry packed(
// CHECK: ld.shared.v4.f32

extern "C" __global__ void table(double *Out, const double *In) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  double C[10] = {1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5};
  double X = In[I], Sum = 0;
  for (int N = 0; N < 10; N++)
    Sum = Sum * X + C[N];
  Out[I] = Sum;
}

struct alignas(16) Four {
  __device__ const float &operator[](int I) const { return Values[I]; }
  float Values[4];
};

extern "C" __global__ void packed(float *Out) {
  extern __shared__ char Bytes[];
  const Four F = reinterpret_cast<Four *>(Bytes)[threadIdx.x];
  for (int I = 0; I < 4; I++)
    Out[I] = F[I];
}

struct Pair {
  int A, B;
};
__device__ void unrelated(Pair *To, const Pair *From) { *To = *From; }
