// What separate-main.cu takes from separate-library.cu.
#pragma once

struct Pair {
  char Tag;
  double Value;
};

extern __device__ int Calls;
extern __constant__ int Offset;
extern __device__ int (*Hook)(int);

__device__ Pair combine(Pair A, bool Negate, short Factor);

/// Both files define this, and the linker keeps one.
template <typename T> __device__ __noinline__ T twice(T X) { return X + X; }
