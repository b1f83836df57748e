__device__ float Result;

__global__ void divide(float X) { Result = X / DIVISOR(X); }

float scale(float X) {
  divide<<<1, 1>>>(X);
  cudaMemcpyFromSymbol(&X, Result, sizeof(X));
  return X;
}
