//===- Driver.h - The CUDA driver, loaded at first use --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TOOLKIT_DRIVER_H
#define NVVMIFY_LIB_TOOLKIT_DRIVER_H

#include "Toolkit/DriverTypes.h"
#include "nvvmify/Arch.h"

#include "llvm/ADT/Twine.h"

#include <atomic>
#include <string>
#include <unistd.h>
#include <vector>

namespace nvvmify {

struct GPUDescription {
  std::string Name;
  /// The compute capability times ten. It may be newer than any known Arch.
  unsigned Capability = 0;
  uint64_t Memory = 0;
};

/// libcuda.so.1. A device is its ordinal.
class Driver {
public:
  /// Loads and initializes the driver, once. Fails if there is none, or no GPU.
  static llvm::Expected<const Driver &> get();

  /// The driver, for objects whose existence shows that get() succeeded.
  static const Driver &loaded();

  /// The newest CUDA that the driver supports: 13000 for 13.0, 12040 for 12.4.
  unsigned version() const { return Version; }

  /// The same, as in "12.4".
  std::string versionString() const;

  /// The file that was loaded.
  llvm::StringRef path() const { return Path; }

  /// Its fileIdentity at that time.
  const std::string &identity() const { return Identity; }

  /// The error "cannot <Action>", if the driver is older than \p Release.
  llvm::Error require(unsigned Release, const llvm::Twine &Action) const;

  /// Success, or the error "cannot <Action>: <the driver's reason>".
  llvm::Error check(cuda::Result R, const llvm::Twine &Action) const {
    return R == cuda::Result::Success ? llvm::Error::success()
                                      : error(R, Action);
  }

  /// As check(), for a failure. A \p Hint replaces the usual one for \p R.
  llvm::Error error(cuda::Result R, const llvm::Twine &Action,
                    const llvm::Twine &Hint = "") const;

  llvm::Expected<GPUDescription> describe(int Device) const;
  llvm::Expected<std::vector<GPUDescription>> devices() const;
  llvm::Expected<Arch> arch(int Device) const;

  /// The arch of the current context's GPU, else of the first. This creates no
  /// context. The child of a fork, which can't use the driver, gets the answer
  /// that its parent last got.
  llvm::Expected<Arch> currentArch() const;

  /// As with the CUDA runtime, it stays retained until the process ends.
  llvm::Expected<CUctx_st *> primaryContext(int Device) const;

  /// This thread's context. If it has none, the first GPU's primary context
  /// becomes current, as the CUDA runtime would make it.
  llvm::Expected<CUctx_st *> currentContext() const;

  // One that this driver lacks returns Result::CallRequiresNewerDriver.
#define NVVMIFY_DRIVER_FUNCTION(Field, Symbol, ...)                            \
  cuda::Result (*Field)(__VA_ARGS__) = nullptr;
#include "Toolkit/Driver.def"

private:
  Driver();
  static const Driver &instance();

  std::string Path, Identity;
  unsigned Version = 0;
  /// Why the driver can't be used, if so.
  std::string Problem;
  pid_t Process = getpid();
  mutable std::atomic<unsigned> LastArch = 0;
};

/// Makes a context current until the scope ends. If that fails, so does the
/// driver call in the scope.
class ContextScope {
public:
  explicit ContextScope(CUctx_st *Context) : CUDA(Driver::loaded()) {
    CUctx_st *Current = nullptr;
    CUDA.CtxGetCurrent(&Current);
    Pushed = Current != Context &&
             CUDA.CtxPushCurrent(Context) == cuda::Result::Success;
  }
  ContextScope(const ContextScope &) = delete;
  ContextScope &operator=(const ContextScope &) = delete;
  ~ContextScope() {
    CUctx_st *Popped = nullptr;
    if (Pushed)
      CUDA.CtxPopCurrent(&Popped);
  }

  const Driver *operator->() const { return &CUDA; }
  const Driver &operator*() const { return CUDA; }

private:
  const Driver &CUDA;
  bool Pushed;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TOOLKIT_DRIVER_H
