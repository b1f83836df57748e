//===- KernelImpl.h - The state behind a Kernel ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_RUNTIME_KERNELIMPL_H
#define NVVMIFY_LIB_RUNTIME_KERNELIMPL_H

#include "Runtime/LaunchChecks.h"
#include "Toolkit/Driver.h"

#include <atomic>
#include <mutex>

namespace nvvmify {

class Adapter;

/// Launches \p Function, whose blocks are merged as \p How says, for the grid
/// and the arguments of the unmerged kernel. The context is current.
cuda::Result launchOnce(CUfunc_st *Function, Merging How,
                        const LaunchConfig &Config,
                        llvm::ArrayRef<KernelArg> Args);

/// A module has one of these for each function, as the driver keeps the limits
/// that a launch raises with the function.
class Kernel::Impl {
public:
  Impl(CUctx_st *Context, CUfunc_st *Function, llvm::StringRef Name)
      : Context(Context), Function(Function), Name(Name) {}

  llvm::Error launch(const LaunchConfig &Config,
                     llvm::ArrayRef<KernelArg> Args);
  llvm::Error allowSharedMemory(const Driver &CUDA, unsigned Bytes);

  CUctx_st *const Context;
  CUfunc_st *const Function;
  const std::string Name;
  std::optional<KernelInfo> Signature;
  std::optional<LaunchFacts> Facts;
  std::shared_ptr<Adapter> Adapts;

private:
  llvm::Error explainRefusal(const Driver &CUDA, cuda::Result R,
                             const LaunchConfig &Config) const;

  /// The dynamic shared memory that the driver is known to allow.
  std::atomic<unsigned> SharedMemoryLimit = 0;
  std::mutex LimitMutex;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_RUNTIME_KERNELIMPL_H
