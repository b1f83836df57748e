// A struct that goes to a helper by value is read from the parameters, whether
// or not the helper must be inlined.

// RUN: %{like-nvcc}

// CHECK-NOT: .local
// CHECK: .entry forced(
// CHECK-NOT: .local
// CHECK: .entry plain(
// CHECK-NOT: .local

struct Table {
  float *Pointers[60];
  int Values[26];
};

static __device__ __forceinline__ void first(Table T, int Z) {
  T.Pointers[Z][threadIdx.x] = T.Values[Z];
}
extern "C" __global__ void forced(Table T) { first(T, blockIdx.z); }

static __device__ void inner(Table T, int Z) {
  T.Pointers[Z][threadIdx.x] = T.Values[Z];
}
static __device__ void outer(Table T) { inner(T, blockIdx.z); }
extern "C" __global__ void plain(Table T) { outer(T); }
