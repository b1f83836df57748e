// A program's launches, on a mock of the CUDA runtime and of the driver, where
// fewer blocks are faster.
// UNSUPPORTED: sanitizers
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: export LD_LIBRARY_PATH=%build/prebuilt/mock-driver XDG_CACHE_HOME=%t/cache
// DEFINE: %{clang} = %clang_config -mllvm -nvvmify-options=--adapt --offload-arch=sm_90 %s
// DEFINE: %{host} = %{clang} --cuda-host-only -c -Xclang -fcuda-include-gpubinary -Xclang kernels.ptx
// DEFINE: %{link} = clang++ runtime.o %build/prebuilt/mock-driver/libcuda.so.1 -ldl -pthread
// RUN: %{clang} --cuda-device-only -S -o kernels.ptx && printf '\0' >> kernels.ptx
// RUN: clang++ -c %S/Inputs/MockRuntime.cpp -o runtime.o
// RUN: %{host} -o program.o && %{link} program.o -o program

// With nothing known, and with no worker, the plain kernel runs.
// RUN: ./program | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: env NVVMIFY_ADAPT=tune NVVMIFY_WORKER=/bin/false ./program | FileCheck %s --check-prefixes=CHECK,PLAIN

// RUN: env NVVMIFY_ADAPT=tune ./program > /dev/null
// RUN: env NVVMIFY_ADAPT_REPORT=1 ./program 2> report | FileCheck %s --check-prefixes=CHECK,MERGED
// RUN: FileCheck %s --input-file=report --check-prefix=REPORT
// REPORT: kernel 'fill(Span)'
// REPORT: settled, now at 0.

// RUN: env NVVMIFY_ADAPT=off ./program 2>&1 | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not=kernel
// RUN: env NVVMIFY_ADAPT=maybe NVVMIFY_ADAPT_REPORT=1 ./program 2> report | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: grep "left alone: 'maybe' is no way to adapt" report

// It needs no libnvvmify.so.
// RUN: sed 's/libnvvmify\.so/libmissing.so/g' program > alone && chmod +x alone
// RUN: ./alone | FileCheck %s --check-prefixes=CHECK,PLAIN

// Constants count only if every write to them is seen, and only while they hold.
// RUN: env NVVMIFY_ADAPT=tune ./program constants > /dev/null
// RUN: env NVVMIFY_ADAPT=remembered NVVMIFY_ADAPT_REPORT=1 ./program constants more 2> report \
// RUN:   | FileCheck %s --check-prefix=CONSTANTS
// RUN: FileCheck %s --input-file=report --check-prefix=CONTENTS
// CONSTANTS:         launch _Z7watchedPi<<<64x1x1
// CONSTANTS:         launch _Z7escapedPi<<<64x1x1
// CONSTANTS:         launch _Z7watchedPi<<<1024x1x1
// CONSTANTS:         launch _Z7escapedPi<<<64x1x1
// CONSTANTS:         launch _Z7watchedPi<<<64x1x1
// CONTENTS:      kernel 'watched(int*)'
// CONTENTS-NEXT: and the contents of constant memory
// CONTENTS:      kernel 'escaped(int*)'
// CONTENTS-NOT:  contents

// RUN: %{host} -O2 -Xclang -fgpu-default-stream=per-thread -o program.o && %{link} program.o -o program
// RUN: ./program | FileCheck %s --check-prefix=THREAD
// THREAD: launch _Z4fill4Span<<<64x1x1, 64x1x1, 0, 2>>>

__constant__ int Watched[2], Escaped;

__global__ void watched(int *Out) { Out[blockIdx.x] = Watched[1]; }
__global__ void escaped(int *Out) { Out[blockIdx.x] = Escaped; }

static void constants(int *Out, int Turns) {
  void *Address = nullptr;
  cudaGetSymbolAddress(&Address, Escaped);
  for (int Turn = 0; Turn != Turns; ++Turn) {
    int Value = 7 + Turn % 2;
    cudaMemcpyToSymbol(Watched, &Value, sizeof(Value), sizeof(Value));
    cudaMemcpyToSymbol(Escaped, &Value, sizeof(Value));
    watched<<<1024, 1>>>(Out);
    escaped<<<1024, 1>>>(Out);
  }
}

struct Span {
  int *Data;
  int Size;
};

__global__ void fill(Span S) {
  if (int I = blockIdx.x * blockDim.x + threadIdx.x; I < S.Size)
    S.Data[I] = I;
}

int main(int Argc, char **) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  Span S = {nullptr, 60000};
  cudaMalloc(&S.Data, 64);
  void *Args[] = {&S};
  if (Argc > 1) {
    constants(S.Data, Argc > 2 ? 3 : 1);
    return 0;
  }

  // CHECK-LABEL: == forms
  // PLAIN-COUNT-3: launch _Z4fill4Span<<<1024x1x1, 64x1x1, 0, 0>>>
  // MERGED-COUNT-3: launch _Z4fill4Span<<<64x1x1, 64x1x1, 0, 0>>>
  puts("== forms");
  fill<<<1024, 64>>>(S);
  cudaLaunchKernel(fill, 1024, 64, Args);
  cudaLaunchConfig_t Config = {1024, 64};
  cudaLaunchKernelEx(&Config, fill, S);

  // CHECK-LABEL: == attributes and capture
  // CHECK-NEXT: through the runtime
  // CHECK-NEXT: launch _Z4fill4Span<<<1024x1x1
  // CHECK-NEXT: through the runtime
  // CHECK-NEXT: launch _Z4fill4Span<<<1024x1x1, 64x1x1, 0, 99>>>
  puts("== attributes and capture");
  cudaLaunchAttribute Attribute = {cudaLaunchAttributeCooperative};
  Config.attrs = &Attribute;
  Config.numAttrs = 1;
  cudaLaunchKernelEx(&Config, fill, S);
  fill<<<1024, 64, 0, reinterpret_cast<cudaStream_t>(99)>>>(S);

  // An error comes from the runtime, and outlasts a launch that succeeds.
  // CHECK-LABEL: == errors
  // CHECK: last errors: 1 0
  // CHECK: no kernel: 98 98
  puts("== errors");
  fill<<<1024, 2048>>>(S);
  fill<<<1024, 64>>>(S);
  int First = cudaGetLastError();
  printf("last errors: %d %d\n", First, cudaGetLastError());
  First = cudaLaunchKernel(&S, 1, 1, Args);
  printf("no kernel: %d %d\n", First, cudaGetLastError());

  // CHECK: reset
  // PLAIN: launch _Z4fill4Span<<<1024x1x1
  // MERGED: launch _Z4fill4Span<<<64x1x1
  cudaDeviceReset();
  fill<<<1024, 64>>>(S);
}
