__global__ void twice(float *X) { X[threadIdx.x] *= 2; }
