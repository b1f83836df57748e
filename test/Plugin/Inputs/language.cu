// The parts of CUDA C++ where host and device code must agree.
#include "check.h"

#include <cassert>
#include <new>

__constant__ int Scale[4];
__constant__ int Primes[4] = {2, 3, 5, 7};
__device__ int Counter = 100;
static __device__ int Private = 5;
__device__ int HostOnly = 77;

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  int Side;
  __device__ explicit Square(int Side) : Side(Side) {}
  __device__ int area() const override { return Side * Side; }
};

struct Triangle : Shape {
  int Base, Height;
  __device__ Triangle(int Base, int Height) : Base(Base), Height(Height) {}
  __device__ int area() const override { return Base * Height / 2; }
};

__device__ Shape *Shapes[4];

__global__ void makeShapes() {
  int I = threadIdx.x;
  if (I % 2)
    Shapes[I] = new Square(Primes[I]);
  else
    Shapes[I] = new Triangle(Primes[I], 4);
}

__global__ void measureShapes(int *Out) {
  int I = threadIdx.x;
  Out[I] = Shapes[I]->area() * Scale[I];
  delete Shapes[I];
}

namespace {
template <int Threads> __global__ void sum(int *Out) {
  __shared__ int Partial[Threads / 32];
  int Value = threadIdx.x;
  for (int Distance = 16; Distance; Distance /= 2)
    Value += __shfl_down_sync(~0U, Value, Distance);
  if (threadIdx.x % 32 == 0)
    Partial[threadIdx.x / 32] = Value;
  __syncthreads();
  if (threadIdx.x < Threads / 32)
    atomicAdd(Out, Partial[threadIdx.x]);
  atomicAdd(&Counter, Private);
}
} // namespace

struct Mixed {
  char Tag;
  double Weight;
  short Items[3];
  __int128 Wide;
};

template <typename F>
__global__ void apply(int *Out, bool Flag, Mixed M, F Fn) {
  assert(Flag);
  Out[0] = Fn(M.Tag + M.Items[2]);
  Out[1] = std::lround(std::pow(M.Weight, 2.0) + sinf(0));
  Out[2] = M.Wide >> 100;
  printf("device: %d %.2f %s\n", M.Tag, M.Weight, "text");
}

int main() {
  int Factors[] = {1, 10, 100, 1000}, Step = 2;
  check(cudaMemcpyToSymbol(Scale, Factors, sizeof(Factors)));
  check(cudaMemcpyToSymbol(Private, &Step, sizeof(Step)));
  show("areas", 4, [](int *Out) {
    makeShapes<<<1, 4>>>();
    measureShapes<<<1, 4>>>(Out);
  });
  show("sum", 1, [](int *Out) { sum<128><<<2, 128>>>(Out); });
  show("globals", 2, [](int *Out) {
    check(cudaMemcpyFromSymbol(Out, Counter, sizeof(int)));
    check(cudaMemcpyFromSymbol(Out + 1, HostOnly, sizeof(int)));
  });
  show("arguments", 3, [Step](int *Out) {
    apply<<<1, 1>>>(Out, true, Mixed{3, 2.5, {1, 2, 4}, __int128(9) << 100},
                    [Step] __device__(int X) { return X * Step; });
  });
}
