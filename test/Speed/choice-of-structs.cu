// A choice between two structs needs no stack.

// RUN: %{like-nvcc}

// CHECK-NOT: .local
// CHECK: selp.f32
// CHECK-NOT: .local

struct Entry {
  float Key, Value;
};

static __device__ Entry merge(Entry A, Entry B) {
  Entry High = A.Key > B.Key ? A : B, Low = A.Key > B.Key ? B : A;
  return {High.Key, High.Value * 2 + Low.Value};
}

extern "C" __global__ void best(Entry *P) {
  Entry E = P[threadIdx.x];
  for (int Lane = 16; Lane; Lane /= 2)
    E = merge(E, {__shfl_xor_sync(~0U, E.Key, Lane),
                  __shfl_xor_sync(~0U, E.Value, Lane)});
  P[threadIdx.x] = E;
}
