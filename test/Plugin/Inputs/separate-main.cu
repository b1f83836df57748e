#include "check.h"
#include "separate.h"

static __device__ __noinline__ int local(int X) { return X - Offset; }

__global__ void call(int *Out) {
  int I = threadIdx.x;
  Pair Result = combine({char(I + 1), 1.5}, I == 1, -4);
  Out[4 * I] = twice<int>(Result.Tag);
  Out[4 * I + 1] = Result.Value;
  Out[4 * I + 2] = Hook(I);
  Out[4 * I + 3] = local(I);
}

int main() {
  show("results", 8, [](int *Out) { call<<<1, 2>>>(Out); });
  show("calls", 1,
       [](int *Out) { check(cudaMemcpyFromSymbol(Out, Calls, sizeof(int))); });
}
