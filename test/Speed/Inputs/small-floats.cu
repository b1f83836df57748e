#include <cuda_bf16.h>
#include <cuda_fp16.h>

extern "C" __device__ __half square(__half X) { return __hmul(X, X); }
extern "C" __device__ __nv_bfloat16 doubled(__nv_bfloat16 X) {
  return __hadd(X, X);
}
extern "C" __device__ float *second(float *P) { return P + 1; }

#ifdef KERNEL
extern "C" __global__ void k(__half *H, __nv_bfloat16 *B, float *F) {
  *H = square(*H);
  *B = doubled(*B);
  *second(F) = 1;
}
#endif
