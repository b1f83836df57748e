// A test of a pointer's alignment does not cost it the read-only cache, and
// neither does a helper's helper.

// RUN: %{like-nvcc}

// CHECK-LABEL: .entry tested(
// CHECK: ld.global.nc.f32
// CHECK-LABEL: .entry nested(
// CHECK: ld.global.nc.f32

extern "C" __global__ void tested(float *__restrict__ Out,
                                  const float *__restrict__ In) {
  extern __shared__ float Tile[];
  if (((unsigned long)In | (unsigned long)Out) % 16 == 0)
    Tile[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = Tile[threadIdx.x ^ 1];
}

static __device__ float at(const float *P, int I) { return P[I]; }

static __device__ void copy(float *__restrict__ To,
                            const float *__restrict__ From, int N) {
  for (int I = threadIdx.x; I < N; I += blockDim.x)
    To[I] = at(From, I);
}

extern "C" __global__ void nested(float *To, float *From, int N) {
  copy(To, From, N);
}
