// A pointer in a struct parameter is a global one, also once it has been copied.

// RUN: %{like-nvcc}

// CHECK-NOT: st.u32
// CHECK: st.global.u32
// CHECK-NOT: st.u32

struct Iterator {
  int *At;
};

struct Copier {
  Iterator From, To;
};

static __device__ void put(Iterator To, int I, int X) { To.At[I] = X; }

extern "C" __global__ void copy(Copier C) {
  Copier Own = C;
  put(Own.To, threadIdx.x, Own.From.At[threadIdx.x]);
  put(C.To, threadIdx.x + 32, C.From.At[threadIdx.x + 32]);
}
