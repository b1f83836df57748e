// A table that each thread indexes on its own is read from global memory, where
// nvcc has it. One that all threads read alike stays in constant memory, and so
// does one that the host can see.

// RUN: %{like-nvcc}

// CHECK-DAG: {{^}}.global {{.*}}Scattered
// CHECK-DAG: {{^}}.const {{.*}}Uniform
// CHECK-DAG: .const {{.*}}Shared
// CHECK: ld.global.nc.u8

static const __device__ unsigned char Scattered[8] = {3, 1, 4, 1, 5, 9, 2, 6};
static const __device__ int Uniform[4] = {2, 7, 1, 8};
__constant__ int Shared[4];

static __device__ int find(const unsigned char *Table, int Key) {
  return Table[Key & 7];
}

extern "C" __global__ void k(int *P, int N) {
  P[threadIdx.x] =
      find(Scattered, P[threadIdx.x]) + Uniform[N] + Shared[threadIdx.x];
}
