// DEFINE: %{ptx} = nvvmify compile %t.bc --arch=sm_90 --emit=ptx -o - --specialize
// RUN: %clang_cuda -O3 --offload-arch=sm_90 --cuda-device-only -c -emit-llvm -Xclang -disable-llvm-passes \
// RUN:   %s -o %t.bc

// The loads are in flight together, with no other fact.
// RUN: %{ptx}=update:coarsen=4 --report=%t.json | FileCheck %s --check-prefix=BLOCKS
// BLOCKS-LABEL:   .entry update(
// BLOCKS:         .param .u32 update_param_3
// BLOCKS-COUNT-8: ld.global.f32
// BLOCKS-NOT:     bra
// BLOCKS-COUNT-4: st.global.f32
// RUN: FileCheck %s --check-prefix=REPORT --input-file=%t.json
// REPORT:      "merged": {
// REPORT-NEXT:   "blocks": 4,
// REPORT-NEXT:   "axis": "x",
// REPORT-NEXT:   "launch_extent": "x / 4 + x % 4",
// REPORT:          "offset": 20,

// RUN: %{ptx}=update:vector=4:block=128:align0=16:align1=16 | FileCheck %s --check-prefix=THREADS
// THREADS-COUNT-2: ld.global.v4.f32
// THREADS:         st.global.v4.f32
extern "C" __global__ void update(float *Y, const float *X, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Y[I] += X[I];
}

// Neighbours stay neighbours through a division.
// RUN: %{ptx}=rows:vector=4:block=128:grid=600:align0=16:align2=16 | FileCheck %s --check-prefix=ROWS
// ROWS-LABEL: .entry rows(
// ROWS:       ld.global.u32
// ROWS-NOT:   ld.global.u32
// ROWS:       ld.global.v4.f32
extern "C" __global__ void rows(float *Out, const int *Row, const float *In) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Out[I] = In[Row[I / 768] * 768 + I % 768];
}

// Each block keeps its own shared memory, and one barrier serves them all.
// RUN: %{ptx}=reverse:coarsen=2:grid=8 | FileCheck %s --check-prefix=SHARED
// SHARED-LABEL:   .entry reverse(
// SHARED-COUNT-2: .shared .align 4 .b8
// SHARED-COUNT-2: st.shared
// SHARED:         bar{{.*}}.sync
// SHARED-NOT:     bar{{.*}}.sync
// SHARED:         ret;
extern "C" __global__ void reverse(int *P) {
  __shared__ int Tile[64];
  Tile[threadIdx.x] = P[blockIdx.x * 64 + threadIdx.x];
  __syncthreads();
  P[blockIdx.x * 64 + threadIdx.x] = Tile[63 - threadIdx.x];
}

// RUN: not %{ptx}=reverse:vector=2:block=64 2>&1 | FileCheck %s --check-prefix=NO-VECTOR
// NO-VECTOR: can't merge the kernel's threads: its threads work together
// RUN: not %{ptx}=update:vector=4 2>&1 | FileCheck %s --check-prefix=NO-BLOCK
// NO-BLOCK: can't merge 4 threads with these facts
// RUN: not %{ptx}=update:coarsen=2x2 2>&1 | FileCheck %s --check-prefix=AXES
// AXES: 'coarsen=2x2' is not a way to merge blocks

// DEFINE: %{refuses} = not %{ptx}
// RUN: %{refuses}=waits:coarsen=2 2>&1 | FileCheck %s --check-prefix=WAITS
// WAITS: can't merge the kernel's blocks: it may wait for other threads
extern "C" __global__ void waits(int *Lock) {
  while (atomicCAS(Lock, 0, 1))
    ;
}

// RUN: %{refuses}=peeks:coarsen=2 2>&1 | FileCheck %s --check-prefix=PEEKS
// PEEKS: its inline PTX reads %ctaid
extern "C" __global__ void peeks(int *P) {
  asm("mov.u32 %0, %%ctaid.x;" : "=r"(*P));
}

// RUN: %{refuses}=calls:coarsen=2 2>&1 | FileCheck %s --check-prefix=CALLS
// CALLS: it calls 'elsewhere()'
__device__ void elsewhere();
extern "C" __global__ void calls() { elsewhere(); }

// RUN: %{refuses}=leaves:coarsen=2 2>&1 | FileCheck %s --check-prefix=LEAVES
// LEAVES: its threads work together under a condition that differs between blocks
extern "C" __global__ void leaves(int *P, unsigned N) {
  if (blockIdx.x * blockDim.x + threadIdx.x < N)
    *P = __syncthreads_count(1);
}

// RUN: %{refuses}=dynamic:coarsen=2 2>&1 | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: it uses dynamic shared memory
extern "C" __global__ void dynamic(int *P) {
  extern __shared__ int Words[];
  *P = Words[threadIdx.x];
}
