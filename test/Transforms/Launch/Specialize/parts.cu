// DEFINE: %{ptx} = nvvmify compile %t.bc --arch=sm_90 --emit=ptx -o - --specialize
// RUN: %clang_cuda -O3 --offload-arch=sm_90 --cuda-device-only -c -emit-llvm -Xclang -disable-llvm-passes \
// RUN:   %s -o %t.bc

// RUN: %{ptx}=fields:arg0+16=4:align0+8=16:noalias0+0:noalias0+8 | FileCheck %s --check-prefix=FIELDS
// FIELDS-LABEL: .entry fields(
// FIELDS-NOT:   {{local|bra}}
// FIELDS:       ld.global.nc.v4.f32
// FIELDS-NOT:   bra
// FIELDS:       st.global
// FIELDS-NOT:   st.global
// FIELDS:       ret;
struct Job {
  float *Out;
  const float *In;
  int Count;
};
static __device__ void add(Job J) {
  for (int K = 0; K < J.Count; ++K)
    *J.Out += J.In[K];
}
extern "C" __global__ void fields(Job J) { add(J); }

// RUN: not %{ptx}=fields:arg0+18=4:align0+16=4:range0+8=1..2:range1=1..2 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: parameter 0+8, of type ptr
// WRONG: parameter 0+16, of type i32
// WRONG: parameter 0+18: no number or pointer starts there
// WRONG: parameter 1: no number or pointer starts there

// RUN: %{ptx}=numbers:range1=5..1000:multiple2=24 | FileCheck %s --check-prefix=NUMBERS
// NUMBERS-LABEL: .entry numbers(
// NUMBERS-NOT:   {{ld.param.u32|setp}}
// NUMBERS:       ret;
extern "C" __global__ void numbers(int *P, int N, int M) {
  *P = N > 4 && N <= 1000 ? M % 8 : N;
}

// A bounds check that always passes goes, also if the grid is no power of two.
// RUN: %{ptx}=bounded:block=256:grid=3072:arg1=786432 | FileCheck %s --check-prefix=BOUNDED
// BOUNDED-LABEL: .entry bounded(
// BOUNDED-NOT:   setp
// BOUNDED:       ret;
extern "C" __global__ void bounded(float *P, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    P[I] *= 2;
}

// Knowing the grid doesn't cost the loads their constant offsets.
// RUN: %{ptx}=columns:arg2=512:block=128:grid=8:unroll=8:registers=40 | FileCheck %s --check-prefix=COLUMNS
// COLUMNS-LABEL: .entry columns(
// COLUMNS:       .maxnreg 40
// COLUMNS:       ld.global.f32 {{.*}}+28672]
// COLUMNS-NOT:   ld.global
// COLUMNS:       ret;
extern "C" __global__ void columns(float *Out, const float *In, int Rows) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  float Sum = 0;
  for (int Row = 0; Row < Rows; ++Row)
    Sum += In[Row * 1024 + X];
  Out[X] = Sum;
}

// A parameter whose address matters stays where it is.
// RUN: %{ptx}=pinned:arg0+16=4:coarsen=2 | FileCheck %s --check-prefix=PINNED
// PINNED-LABEL: .entry pinned(
// PINNED-NOT:   local
// PINNED:       cvta.param
extern "C" __global__ void pinned(const __grid_constant__ Job J,
                                  const Job **Where) {
  Where[J.Count] = &J;
}
