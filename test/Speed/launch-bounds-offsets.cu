// Launch bounds serve to count a loop's trips, and leave other addresses their
// constant offsets.

// RUN: %{like-nvcc}

// CHECK: ld.global.u32 {{.*}}+128]
// CHECK: ld.global.u32 {{.*}}+384]

extern "C" __global__ void __launch_bounds__(384)
    stripes(int *Out, const int *In, long Base, int N) {
  for (int I = threadIdx.x; I < N; I += 384)
    Out[I] = 0;
  int Thread = threadIdx.x, First = (Thread >> 5) * 32 * 14 + (Thread & 31),
      Sum = 0;
  for (int I = 0; I < 14; I++)
    Sum += (In + Base)[First + I * 32];
  Out[Thread] = Sum;
}
