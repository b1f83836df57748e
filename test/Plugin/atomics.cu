// Each of CUDA's atomic functions has the operation, sign and scope that nvcc
// gives it, and no fence. A sum has no sign, and the rest are PTX's defaults.

// REQUIRES: nvcc
// DEFINE: %{atomics} = grep -oE 'atom\.\S+|fence\S+' \
// DEFINE:   | sed -E 's/\.(global|relaxed|gpu)//g; s/add\.s/add.u/'

// RUN: nvcc -arch=sm_90 -ptx %s -o - | %{atomics} > %t
// RUN: count 108 < %t
// RUN: %clang_cuda -O3 --offload-arch=sm_90 -fpass-plugin=%plugin %s \
// RUN:   --cuda-device-only -S -o - | %{atomics} | diff %t -

#define SCOPES(Name, ...)                                                      \
  P[1] += Name(P, __VA_ARGS__);                                                \
  P[2] += Name##_block(P, __VA_ARGS__);                                        \
  P[3] += Name##_system(P, __VA_ARGS__)

template <typename T> static __device__ void ofAnyInteger(T *P, T V) {
  SCOPES(atomicMin, V);
  SCOPES(atomicMax, V);
  SCOPES(atomicAnd, V);
  SCOPES(atomicOr, V);
  SCOPES(atomicXor, V);
}

template <typename T> static __device__ void ofMostIntegers(T *P, T V) {
  ofAnyInteger(P, V);
  SCOPES(atomicAdd, V);
  SCOPES(atomicExch, V);
  SCOPES(atomicCAS, V, V + 1);
}

static __device__ void all(long long *P, long long V) { ofAnyInteger(P, V); }

static __device__ void all(unsigned long long *P, unsigned long long V) {
  ofMostIntegers(P, V);
}

static __device__ void all(int *P, int V) {
  ofMostIntegers(P, V);
  SCOPES(atomicSub, V);
}

static __device__ void all(unsigned *P, unsigned V) {
  ofMostIntegers(P, V);
  SCOPES(atomicSub, V);
  SCOPES(atomicInc, V);
  SCOPES(atomicDec, V);
}

static __device__ void all(float *P, float V) {
  SCOPES(atomicAdd, V);
  SCOPES(atomicExch, V);
}

static __device__ void all(double *P, double V) { SCOPES(atomicAdd, V); }

template <typename... Ts> __global__ void kernel(Ts *...Pointers) {
  (all(Pointers, Pointers[4]), ...);
}

template __global__ void kernel(int *, unsigned *, long long *,
                                unsigned long long *, float *, double *);
