// What clang.cfg supplies. nvcc builds this too, and must print the same.

#include "check.h"

#include <cuda/barrier>

static_assert(__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10 ==
              CUDART_VERSION);

__managed__ double Results[12];
__device__ __managed__ int Calls = 40;

template <typename T> __device__ T viaEveryCache(T *Slot, T Value) {
  __stwb(Slot, Value);
  __stcg(Slot + 1, __ldca(Slot));
  __stcs(Slot + 2, __ldcg(Slot + 1));
  __stwt(Slot + 3, __ldcs(Slot + 2));
  __stcg(Slot + 4, __ldcv(Slot + 3));
  return __ldlu(Slot + 4);
}

__global__ void all(void *Memory, float Two, long Huge) {
  __shared__ cuda::barrier<cuda::thread_scope_block> Barrier;
  init(&Barrier, 1);
  Barrier.arrive_and_wait();

  double *R = Results;
  *R++ = viaEveryCache(static_cast<signed char *>(Memory), (signed char)-3);
  *R++ = viaEveryCache(static_cast<short2 *>(Memory), short2{1, -2}).y;
  *R++ = viaEveryCache(static_cast<unsigned long *>(Memory), 1UL << 40);
  *R++ = viaEveryCache(static_cast<double2 *>(Memory), double2{1, 2.5}).y;
  // A load after a store sees it.
  int *Word = static_cast<int *>(Memory);
  for (int Value : {7, 8}) {
    __stcg(Word, Value);
    *R++ = __ldcg(Word);
  }
  *R++ = isnan(nan("")) && isnan(nanf(""));
  *R++ = scalbln(Two - 2.0, Huge);
  *R++ = std::scalbln(-Two, -Huge);
  *R++ = isnan(scalblnf(nanf(""), Huge));
  *R++ = __float_as_int(sqrtf(Two * 1e-39F));
  *R++ = __float_as_int(1 / (Two + 1));
#if CUDART_VERSION >= 12080
  __nv_atomic_store_n(Word, 5, __NV_ATOMIC_RELEASE);
  __nv_atomic_max(Word, 9, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  int Expected = __nv_atomic_load_n(Word, __NV_ATOMIC_ACQUIRE);
  Calls += Expected == 9 && __nv_atomic_compare_exchange_n(
                                Word, &Expected, 1, false, __NV_ATOMIC_ACQ_REL,
                                __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
#else
  ++Calls;
#endif
}

int main() {
  void *Memory = nullptr;
  ++Calls;
  check(cudaMalloc(&Memory, 256));
  all<<<1, 1>>>(Memory, 2, 1L << 40);
  check(cudaDeviceSynchronize());
  for (double Result : Results)
    printf("%.14g ", Result);
  printf("\ncalls: %d\n", Calls);
  printf("host: %u %g %g\n", min(-1, 2U), max(nanf(""), 1.F),
         min(1.F, nan("")));
}
