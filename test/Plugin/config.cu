// One flag builds a program, with nvcc's defaults.
// UNSUPPORTED: sanitizers
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang_config %s -Xcuda-fatbinary --compress=false -o default && ./default
// RUN: llvm-strings default | FileCheck %s --check-prefixes=CHECK,SM75 --implicit-check-not=.target
// RUN: echo --offload-arch=sm_90 > flags
// RUN: %clang_config %s @flags -Xcuda-fatbinary --compress=false -c -o - \
// RUN:   | llvm-strings | FileCheck %s --check-prefixes=CHECK,SM90 --implicit-check-not=.target
// SM75: .target sm_75
// SM90: .target sm_90
// CHECK-NOT: unused
// CHECK: sqrt.rn.f32
// CHECK: div.rn.f32
// CHECK-COUNT-2: ld.global.cg.u32

// The user's flags overrule it.
// DEFINE: %{ptx} = %clang_config --offload-arch=sm_90 --cuda-device-only -S -o -
// RUN: %{ptx} %s -ffast-math | FileCheck %s --check-prefix=FAST
// RUN: %{ptx} %s -fgpu-rdc | FileCheck %s --check-prefix=RDC
// FAST: sqrt.approx.ftz.f32
// RDC: .func {{.*}}unused

// Plain C++ beside it finds CUDA's headers.
// RUN: printf '#include <algorithm>\n#include <complex>\n#include <cuda_runtime.h>\n#include <vector>\n' > host.cpp
// RUN: %clang_config %s host.cpp -o mixed && %clang_config -c host.cpp

// RUN: %{ptx} %S/Inputs/like-nvcc.cu | FileCheck %s --check-prefix=NVCC --implicit-check-not=.extern \
// RUN:   --implicit-check-not=mbarrier.inval
// NVCC: .attribute(.managed) {{.*}} Calls = 40;
// NVCC: mbarrier.init
// RUN: %clang_config %S/Inputs/like-nvcc.cu -c -o - | llvm-nm - | FileCheck %s --check-prefix=MANAGED
// MANAGED: U __cudaRegisterManagedVar
// MANAGED-NOT: __cudaRegisterVar
// RUN: not %{ptx} %S/Inputs/like-nvcc.cu -fgpu-rdc 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: the managed variable 'Results' can't be registered with -fgpu-rdc

// A barrier that is destroyed by hand is invalidated, once.
// RUN: %{ptx} %s -DBARRIER | grep mbarrier.inval | count 1
#ifdef BARRIER
#include <cuda/barrier>
__global__ void destroy() {
  extern __shared__ cuda::barrier<cuda::thread_scope_block> Barriers[];
  Barriers->~barrier();
}
#endif

__device__ int unused() { return 1; }

__global__ void kernel(float *Data, int *Flag) {
  Data[0] = sqrtf(Data[1]) / Data[2];
  Flag[1] = __ldcg(Flag);
  Flag[2] = __ldcg(Flag);
}

int main(int Argc, char **) {
  if (Argc > 1)
    kernel<<<1, 1>>>(nullptr, nullptr);
}
