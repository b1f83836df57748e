// Accesses through a cast of a shared array are as wide as their type.

// RUN: %{like-nvcc}

// CHECK: .extern .shared .align 16 .b8 Dynamic
// CHECK-LABEL: .entry dynamic(
// CHECK: st.shared.v4
// CHECK: ld.shared.v4
// CHECK-LABEL: .entry fixed(
// CHECK-NOT: st.shared.u8
// CHECK: st.shared.u32

extern "C" __global__ void dynamic(int4 *Out, const int4 *In, int Row) {
  extern __shared__ short Dynamic[][72];
  *((int4 *)&Dynamic[Row][0] + threadIdx.x % 8) = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = *((int4 *)&Dynamic[threadIdx.x][0]);
}

extern "C" __global__ void fixed(unsigned char *Out, const unsigned *In) {
  __shared__ unsigned char Bins[1024];
  ((unsigned *)Bins)[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = Bins[threadIdx.x];
}
