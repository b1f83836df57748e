#include "separate.h"

__device__ int Calls;
__constant__ int Offset = 1000;

static __device__ __noinline__ int local(int X) { return X + Offset; }
__device__ int (*Hook)(int) = local;

__device__ Pair combine(Pair A, bool Negate, short Factor) {
  atomicAdd(&Calls, 1);
  return {char(twice<int>(A.Tag)), (Negate ? -A.Value : A.Value) * Factor};
}
