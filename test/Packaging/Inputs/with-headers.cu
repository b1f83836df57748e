#include <cooperative_groups.h>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

extern "C" __global__ void with_headers(__half *X) {
  X[cooperative_groups::this_thread_block().thread_rank()] =
      cuda::std::numeric_limits<float>::epsilon();
}
