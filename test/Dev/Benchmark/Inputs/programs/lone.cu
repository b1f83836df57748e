// Each compiler has its own symbols for kernels that are local to a file.

namespace {
__global__ void fill(int *Data) { Data[threadIdx.x] = 1; }
} // namespace

static __global__ void twice(int *Data) { Data[threadIdx.x] *= 2; }

template <typename F> __global__ void apply(int *Data, F Function) {
  Data[threadIdx.x] = Function(Data[threadIdx.x]);
}

int main() {
  int *Data, First = 0;
  cudaMalloc(&Data, 32 * sizeof(int));
  fill<<<1, 32>>>(Data);
  twice<<<1, 32>>>(Data);
  twice<<<1, 32>>>(Data);
  apply<<<1, 32>>>(Data, [] __device__(int X) { return X + 1; });
  apply<<<1, 32>>>(Data, [] __device__(int X) { return 100 / X; });
  cudaMemcpy(&First, Data, sizeof(int), cudaMemcpyDeviceToHost);
  cudaDeviceReset();
  return First != 20;
}
