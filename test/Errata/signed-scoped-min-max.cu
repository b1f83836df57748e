// These operands are unsigned.

// RUN: %clang_cuda --offload-arch=sm_90 --cuda-device-only -c -emit-llvm %s \
// RUN:   -Xclang -disable-llvm-passes -o %t.bc
// RUN: %show-ptx sm_90 %t.bc
// FAULT: max.s32

__global__ void k(unsigned *P, unsigned V) { atomicMax_block(P, V); }
