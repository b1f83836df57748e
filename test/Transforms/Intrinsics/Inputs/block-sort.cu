#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_store.cuh>

// Sorts 512 keys, and writes them and then their first places.
extern "C" __global__ void block_sort(int *out, const int *in) {
  using Sort = cub::BlockRadixSort<int, 128, 4, int>;
  __shared__ Sort::TempStorage storage;
  int keys[4], places[4];
  cub::LoadDirectBlocked(threadIdx.x, in, keys);
  for (int i = 0; i < 4; ++i)
    places[i] = threadIdx.x * 4 + i;
  Sort(storage).Sort(keys, places);
  cub::StoreDirectBlocked(threadIdx.x, out, keys);
  cub::StoreDirectBlocked(threadIdx.x, out + 512, places);
}
