// A repeated call of libdevice is computed once, with its test for overflow.

// RUN: %{like-nvcc}

// The same holds for the command, on clang's unoptimized IR.
// RUN: %clang_cuda -O3 --offload-arch=sm_90 --cuda-device-only -c -emit-llvm \
// RUN:   -Xclang -disable-llvm-passes %s -o %t.bc
// RUN: %{compile} %t.bc -o - | FileCheck %s

// CHECK-COUNT-1: setp.geu
// CHECK-NOT: setp.geu

extern "C" __global__ void repeated(double *Out, const double *In) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  double X = In[I];
  Out[I] = exp(X) / (1 + exp(X)) + X * exp(X) + exp(X) * exp(X);
}
