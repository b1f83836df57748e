// Matrix loads and stores name the space that their pointer is in.

// RUN: %{like-nvcc}

// CHECK: wmma.load.a.{{.*}}.shared.f16
// CHECK: wmma.load.b.{{.*}}.shared.f16
// CHECK-NOT: %__r
// CHECK: wmma.store.d.{{.*}}.global.f32

#include <mma.h>
using namespace nvcuda::wmma;

extern "C" __global__ void product(float *Out, const half *In) {
  __shared__ __align__(32) half Tile[512];
  for (int I = threadIdx.x; I < 512; I += 32)
    Tile[I] = In[I];
  __syncthreads();
  fragment<matrix_a, 16, 16, 16, half, row_major> A;
  fragment<matrix_b, 16, 16, 16, half, col_major> B;
  fragment<accumulator, 16, 16, 16, float> C;
  fill_fragment(C, 0.f);
  load_matrix_sync(A, Tile, 16);
  load_matrix_sync(B, Tile + 256, 16);
  mma_sync(C, A, B, C);
  store_matrix_sync(Out, C, 16, mem_row_major);
}
