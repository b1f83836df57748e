// Thrust's algorithms, against the standard library's.
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

struct Square {
  __host__ __device__ long long operator()(int X) const { return 1LL * X * X; }
};

static void compare(const char *Label, const thrust::device_vector<int> &Device,
                    const std::vector<int> &Host) {
  std::vector<int> Copy(Device.size());
  thrust::copy(Device.begin(), Device.end(), Copy.begin());
  std::printf("%s: %s\n", Label, Copy == Host ? "same" : "different");
}

int main() {
  std::vector<int> Host(1 << 20);
  unsigned State = 1;
  for (int &X : Host)
    X = int((State = State * 1664525 + 1013904223) >> 22) - 512;
  thrust::device_vector<int> Device(Host.begin(), Host.end());

  long long Sum = thrust::transform_reduce(Device.begin(), Device.end(),
                                           Square(), 0LL, std::plus<>());
  for (int X : Host)
    Sum -= Square()(X);
  std::printf("reduce: %s\n", Sum ? "different" : "same");

  thrust::sort(Device.begin(), Device.end());
  std::sort(Host.begin(), Host.end());
  compare("sort", Device, Host);

  thrust::inclusive_scan(Device.begin(), Device.end(), Device.begin());
  std::partial_sum(Host.begin(), Host.end(), Host.begin());
  compare("scan", Device, Host);
}
