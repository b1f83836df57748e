extern "C" __global__ void k(float *__restrict__ Out,
                             const float *__restrict__ In, int N) {
  float V[256];
#pragma unroll
  for (int I = 0; I < 256; I++)
    V[I] = I < N ? In[I] : 0;
#pragma unroll
  for (int I = 0; I < 256; I++)
    if (I < N)
      Out[I] = V[I] + V[I];
}
