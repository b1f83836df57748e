// What the whole programs share.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(Status));
  std::exit(1);
}

/// Calls \p Launch with \p N zeroed integers, and prints what it leaves there.
template <typename F> void show(const char *Label, int N, F Launch) {
  int *Values = nullptr;
  check(cudaMallocManaged(&Values, N * sizeof(int)));
  check(cudaMemset(Values, 0, N * sizeof(int)));
  Launch(Values);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
  std::printf("%s:", Label);
  for (int I = 0; I < N; ++I)
    std::printf(" %d", Values[I]);
  std::printf("\n");
  check(cudaFree(Values));
}
