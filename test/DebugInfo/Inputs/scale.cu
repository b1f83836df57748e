// Kernels to debug. This needs no CUDA headers.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

struct Point {
  int x;
  float y;
};
enum Color { Red, Green = 5 };

__device__ int offset = 40;
__device__ int triple(int value);

extern "C" __global__ void scale(int *out, int factor) {
  __shared__ int staged[4];
  int thread = __nvvm_read_ptx_sreg_tid_x();
  int scaled = triple(factor) + thread;
  Point point = {scaled + offset, 2.5f};
  Color color = Green;
  staged[thread] = point.x;
  out[thread] = staged[thread] + color; // Line 22.
}

__device__ inline void put(int *to) {
  *to = 1; // Line 26.
}

extern "C" __global__ void overrun(int *out, int index) { put(out + index); }
