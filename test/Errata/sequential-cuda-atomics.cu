// CUDA's atomicAdd is relaxed, and needs no fence.

// RUN: %clang_cuda --offload-arch=sm_90 --cuda-device-only -c -emit-llvm %s \
// RUN:   -Xclang -disable-llvm-passes -o %t.bc
// RUN: %show-ptx sm_90 %t.bc
// FAULT: fence.sc.sys

__global__ void k(unsigned *P, unsigned V) { atomicAdd(P, V); }
