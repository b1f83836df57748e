//===- thrust.cu - A large module, for compile times ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

float medianAndTotal(thrust::device_vector<float> &Values) {
  thrust::sort(Values.begin(), Values.end());
  float Median = Values[Values.size() / 2];
  thrust::inclusive_scan(Values.begin(), Values.end(), Values.begin());
  return Median + thrust::reduce(Values.begin(), Values.end());
}
