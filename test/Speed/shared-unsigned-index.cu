// Shared addresses have 32 bits, so constants fold into them, and ptxas merges
// the loads.

// RUN: %{like-nvcc}

// CHECK: ld.shared.f32 %f{{[0-9]+}}, [%r{{[0-9]+}}+{{-?[0-9]+}}]
// CHECK-NOT: mul.wide
// CHECK: bra

extern "C" __global__ void rows(float *Out, const float *In, unsigned N) {
  __shared__ float Tile[4096];
  Tile[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  unsigned At = threadIdx.x / 4 * 8;
  float Sum = 0;
#pragma unroll 1
  for (unsigned K = 0; K < N; K++)
    for (unsigned I = 0; I < 8; I++)
      Sum += Tile[K * 128 + At + I];
  Out[threadIdx.x] = Sum;
}
