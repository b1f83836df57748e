// A shared library with its own copy of the CUDA runtime.

static __global__ void flip(int *Data, int N) {
  if (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N)
    Data[I] = 1 - 2 * Data[I];
}

extern "C" void negate(int *Data, int N) {
  flip<<<(N + 63) / 64, 64>>>(Data, N);
}
