// Each way to launch, and the calls of the CUDA runtime that bear on launches.
// Every line of output must be the same with and without adapting.

#include "check.h"

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <dlfcn.h>
#include <thread>
#include <vector>

constexpr int Size = 4'000'037, Threads = 128;
constexpr int Blocks = (Size + Threads - 1) / Threads;

__constant__ int Factor;
__device__ int Bias;
__managed__ int Count = 5;

__device__ int place() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void step(int *Out, const int *In, int N) {
  if (int I = place(); I < N)
    Out[I] = In[I] + I % 7;
}

template <typename T> __global__ void scale(T *Data, int N) {
  if (int I = place(); I < N)
    Data[I] = Data[I] * Factor + Bias + Count;
}

template <typename Body> __global__ void each(Body Run, int N) {
  if (int I = place(); I < N)
    Run(I);
}

__global__ void mirror(int *Data, int Words) {
  extern __shared__ int Tile[];
  for (int I = threadIdx.x; I < Words; I += blockDim.x)
    Tile[I] = I;
  __syncthreads();
  Data[place()] = Tile[Words - 1 - threadIdx.x];
}

__global__ void rank(int *Data) {
#if __CUDA_ARCH__ >= 900
  Data[place()] = __clusterRelativeBlockRank();
#endif
}

static int *allocate(int Words = Size) {
  int *Data = nullptr;
  check(cudaMalloc(&Data, Words * sizeof(int)));
  check(cudaMemset(Data, 0, Words * sizeof(int)));
  return Data;
}

static void show(const char *What, const int *Data) {
  std::vector<int> Host(Size);
  check(cudaDeviceSynchronize());
  check(cudaMemcpy(Host.data(), Data, Size * sizeof(int), cudaMemcpyDefault));
  uint64_t Sum = 0;
  for (int Word : Host)
    Sum = Sum * 31 + Word;
  printf("%s: %lx\n", What, Sum);
}

static void forms(int *A, int *B) {
  int N = Size;
  step<<<Blocks, Threads>>>(A, B, N);
  void *Args[] = {&B, &A, &N};
  check(cudaLaunchKernel(step, Blocks, Threads, Args));
  cudaLaunchConfig_t Config = {Blocks, Threads};
  check(cudaLaunchKernelEx(&Config, step, A, B, N));
  cudaLaunchAttribute Priority = {cudaLaunchAttributePriority};
  Config.attrs = &Priority;
  Config.numAttrs = 1;
  check(cudaLaunchKernelEx(&Config, step, B, A, N));
  each<<<Blocks, Threads>>>([=] __device__(int I) { A[I] += B[I]; }, N);
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), N,
                     [=] __device__(int I) { B[I] = A[I] ^ 5; });
  show("forms", B);
}

static void symbols(int *A) {
  for (int Value : {2, 3}) {
    check(cudaMemcpyToSymbol(Factor, &Value, sizeof(int)));
    check(cudaMemcpyToSymbolAsync(Bias, &Value, sizeof(int)));
    scale<<<Blocks, Threads>>>(A, Size);
    show("symbols", A);
    Count += Value;
  }
}

static void pool() {
  constexpr int Stride = (Size + 3) / 4 * 4;
  int *Arena = allocate(2 * Stride), *A = Arena, *B = Arena + Stride;
  for (int Turn = 0; Turn != 4; ++Turn, std::swap(A, B))
    step<<<Blocks, Threads>>>(A, B, Size);
  step<<<Blocks, Threads>>>(A, A, Size);
  show("pool", A);
  check(cudaFree(Arena));
}

static void streams(int *A, int *B) {
  cudaStream_t First, Second;
  cudaEvent_t Done;
  check(cudaStreamCreateWithFlags(&First, cudaStreamNonBlocking));
  check(cudaStreamCreate(&Second));
  check(cudaEventCreate(&Done));
  step<<<Blocks, Threads, 0, First>>>(A, B, Size);
  check(cudaEventRecord(Done, First));
  check(cudaStreamWaitEvent(Second, Done));
  step<<<Blocks, Threads, 0, Second>>>(B, A, Size);
  step<<<Blocks, Threads>>>(A, B, Size);
  show("streams", A);
  std::thread([=] { step<<<Blocks, Threads>>>(B, A, Size); }).join();
  show("thread", B);

  cudaGraph_t Graph;
  cudaGraphExec_t Exec;
  check(cudaStreamBeginCapture(First, cudaStreamCaptureModeGlobal));
  step<<<Blocks, Threads, 0, First>>>(A, B, Size);
  check(cudaStreamEndCapture(First, &Graph));
  check(cudaGraphInstantiate(&Exec, Graph));
  cudaGraphNode_t Node;
  size_t Nodes = 1;
  cudaKernelNodeParams Params;
  check(cudaGraphGetNodes(Graph, &Node, &Nodes));
  check(cudaGraphKernelNodeGetParams(Node, &Params));
  int Fewer = 1000;
  void *Args[] = {&B, &B, &Fewer};
  Params.kernelParams = Args;
  check(cudaGraphExecKernelNodeSetParams(Exec, Node, &Params));
  check(cudaGraphLaunch(Exec, First));
  printf("graph: %d blocks, same kernel %d\n", Params.gridDim.x,
         Params.func == reinterpret_cast<void *>(step));
  show("graph", B);
}

static void lastError(const char *After) {
  printf("%s: %s\n", After, cudaGetErrorName(cudaGetLastError()));
}

static void attributes(int *A) {
  constexpr int Bytes = 60'000, Words = Bytes / sizeof(int);
  check(cudaFuncSetAttribute(
      mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, Bytes));
  mirror<<<1000, Threads, Bytes>>>(A, Words);
  show("shared", A);
  if (cudaFuncSetAttribute(rank, cudaFuncAttributeRequiredClusterWidth, 2) ==
      cudaSuccess) {
    check(
        cudaFuncSetAttribute(rank, cudaFuncAttributeRequiredClusterHeight, 1));
    check(cudaFuncSetAttribute(rank, cudaFuncAttributeRequiredClusterDepth, 1));
    rank<<<1000, Threads>>>(A);
  }
  lastError("clusters");
  show("clusters", A);
}

static void errors(int *A, int *B) {
  check(cudaFuncSetAttribute(
      mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, 1000));
  mirror<<<1000, Threads, 60'000>>>(A, 15'000);
  lastError("too much shared memory");
  step<<<Blocks, 2048>>>(A, B, Size);
  step<<<Blocks, Threads>>>(A, B, Size);
  lastError("too many threads");
  lastError("again");
  step<<<0, Threads>>>(A, B, Size);
  lastError("no blocks");
  void *Args[] = {&A};
  cudaLaunchKernel(static_cast<void *>(&A), 1, 1, Args);
  lastError("no kernel");
  show("errors", A);
}

static void library(const char *Path, int *A) {
  for (int Turn = 0; Turn != 2; ++Turn) {
    void *Handle = dlopen(Path, RTLD_NOW);
    reinterpret_cast<void (*)(int *, int)>(dlsym(Handle, "negate"))(A, Size);
    show("library", A);
    dlclose(Handle);
  }
}

/// Takes the path of a library. With more arguments, it makes no errors.
int main(int Argc, char **Argv) {
  for (int Life = 0; Life != 2; ++Life) {
    int *A = allocate(), *B = allocate();
    forms(A, B);
    if (!Life)
      symbols(A);
    pool();
    streams(A, B);
    attributes(A);
    if (Argc == 2)
      errors(A, B);
    library(Argv[1], A);
    check(cudaDeviceReset());
  }
  puts("done");
}
