#include <cub/block/block_reduce.cuh>

// The sum over a block of 128 threads. Only thread 0 gets it.
extern "C" __device__ int block_sum(int x) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  return Reduce(storage).Sum(x);
}
