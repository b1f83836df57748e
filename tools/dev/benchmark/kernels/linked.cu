//===- linked.cu - A kernel that calls a CUB function ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvcc compiles this as one program. nvvmify gets the kernel alone, as IR, and
// links it with the function.
//
//===----------------------------------------------------------------------===//

#ifdef __clang__
extern "C" __device__ int block_prefix(int Value, int *Total);
#else
#include "linked_callee.cu"
#endif

// LAUNCH: running_sum grid=2K block=256 i32=8K i32[16M]=0..100 i32[16M]
extern "C" __global__ void running_sum(int Columns, const int *In, int *Out) {
  int Row = blockIdx.x * Columns, Carry = 0;
  for (int C = threadIdx.x; C < Columns; C += 256) {
    int Total;
    Out[Row + C] = Carry + block_prefix(In[Row + C], &Total);
    Carry += Total;
  }
}
