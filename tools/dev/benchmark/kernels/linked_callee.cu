//===- linked_callee.cu - The function that linked.cu calls ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <cub/block/block_scan.cuh>

extern "C" __device__ int block_prefix(int Value, int *Total) {
  using Scan = cub::BlockScan<int, 256, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage Storage;
  int Prefix;
  Scan(Storage).ExclusiveSum(Value, Prefix, *Total);
  __syncthreads();
  return Prefix;
}
