// An ordinary compile, with CUDA's headers, for several archs.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang_cuda -O3 -fpass-plugin=%plugin --offload-arch=sm_75 --offload-arch=sm_120 \
// RUN:   --cuda-include-ptx=all -Xcuda-fatbinary --compress=false -c %s -o out.o
// RUN: llvm-strings out.o | FileCheck %s --implicit-check-not=fence --implicit-check-not=membar

// atomicAdd is relaxed and at device scope, as CUDA defines it.
// CHECK-DAG: .target sm_75
// CHECK-DAG: .target sm_120
// CHECK-DAG: {{atom|red}}{{(.relaxed.gpu)?(.global)?}}.add.u32
// CHECK-DAG: {{atom|red}}{{(.relaxed.gpu)?(.global)?}}.add.u32

__global__ void count(int *Counter) { atomicAdd(Counter, 1); }
