// A helper's __restrict__ parameters are read through the read-only cache, unless
// the kernel may write there too.

// RUN: %{like-nvcc}

// CHECK-LABEL: .entry forced(
// CHECK: ld.global.nc.f32
// CHECK-LABEL: .entry plain(
// CHECK: ld.global.nc.f32
// CHECK-LABEL: .entry swapped(
// CHECK-NOT: .nc

static __device__ __forceinline__ void
scale(float *__restrict__ To, const float *__restrict__ From, int N) {
  for (int I = threadIdx.x; I < N; I += blockDim.x)
    To[I] = 2 * From[I];
}

static __device__ void add(float *__restrict__ To,
                           const float *__restrict__ From) {
  To[threadIdx.x] += From[threadIdx.x];
}

struct Arrays {
  float *To;
  const float *From;
};

extern "C" __global__ void forced(Arrays A, int N) { scale(A.To, A.From, N); }
extern "C" __global__ void plain(float *To, float *From) { add(To, From); }

extern "C" __global__ void swapped(float *A, float *B, int N) {
  scale(A, B, N);
  __syncthreads();
  scale(B, A, N);
}
