//===- barrier_block_scope.h - cuda::barrier in shared memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang refuses a __shared__ variable whose destructor does anything, where nvcc
// just never destroys it. So this class's
//
//   barrier() = default;
//   ~barrier() { invalidate }
//
// are read as
//
//   barrier() = default;
//   ~barrier() __attribute__((annotate(...))) {}
//   void __never_called() { invalidate }
//
// and the plugin puts the invalidation back, for those who call the destructor.
//
//===----------------------------------------------------------------------===//

#pragma clang system_header
#include <cuda/std/__barrier/barrier.h>

#if !defined(__CUDA__) || defined(__NVVMIFY_BARRIER_H)
#include_next <cuda/__barrier/barrier_block_scope.h>
#else
#define __NVVMIFY_BARRIER_H

#if __CUDA_ARCH__ >= 800
#define __NVVMIFY_MARK __attribute__((annotate("nvvmify.invalidates")))
#else
#define __NVVMIFY_MARK
#endif

// The first `barrier()` gets the second definition, which leaves the first.
#define __NVVMIFY_AFTER __NVVMIFY_MARK {} __host__ __device__ void __never_called()
#pragma push_macro("__NVVMIFY_AFTER")
#undef __NVVMIFY_AFTER
#define __NVVMIFY_AFTER _Pragma("pop_macro(\"__NVVMIFY_AFTER\")")
#define __NVVMIFY_AFTER_ARGUMENTS
#define barrier(...) barrier(__VA_ARGS__) __NVVMIFY_AFTER##__VA_OPT__(_ARGUMENTS)

#include_next <cuda/__barrier/barrier_block_scope.h>

#undef barrier
#endif
