//===- CudaPrograms.h - Kernels that the CUDA runtime launches ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CUDA runtime owns these kernels and their contexts. It still makes every
// launch that is not timed or varied, and so reports every error itself.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_CUDAPROGRAMS_H
#define NVVMIFY_LIB_RUNTIME_CUDAPROGRAMS_H

#include "nvvmify/Runtime.h"

namespace nvvmify {

/// Functions of the caller's copy of the CUDA runtime. The plugin builds this
/// into programs, so it must never change.
struct RuntimeCalls {
  /// The function that the hook stands in for.
  void (*Original)();
  int (*GetFuncBySymbol)(CUfunc_st **, const void *);
  int (*GetSymbolAddress)(void **, const void *);
  int (*GetSymbolSize)(size_t *, const void *);
  int (*PeekAtLastError)();
  int (*GetLastError)();
  /// Whether the null stream means the thread's own.
  int IsPerThread;
};

/// Launches the kernel that the host knows as \p Stub, or a variant of it, and
/// returns a cudaError_t. \p LaunchPlain has the CUDA runtime do it.
int launchForProgram(const void *Stub, LaunchConfig Config, void **Args,
                     const RuntimeCalls &Calls,
                     llvm::function_ref<int()> LaunchPlain);

/// Tells that cudaMemcpyToSymbol has succeeded for a variable in constant
/// memory.
void wroteConstant(const void *Symbol, llvm::StringRef Bytes, size_t Offset,
                   const RuntimeCalls &Calls);

/// Lets go of the kernels in the current context, which is about to be reset.
void forgetContext();

/// Lets go of the kernels of the executable or library that holds \p Address.
void forgetKernelsBeside(const void *Address);

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_CUDAPROGRAMS_H
