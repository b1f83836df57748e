//===- Fork.h - Living with a host that forks -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_FORK_H
#define NVVMIFY_LIB_SUPPORT_FORK_H

#include "Support/Exit.h"

namespace nvvmify {

/// The state that all threads share. A thread that takes several of these locks
/// takes them in this order.
enum class SharedState {
  Libraries,
  Driver,
  Workers,
  Locations,
  Cache,
  Helpers,
  Builders,
  Handles,
  Adapters,
  Launches,
  Count
};

/// Holds the lock of some shared state. A fork waits for it, so the child finds
/// that state whole and unlocked. That goes for a static variable too, if it is
/// declared under the lock.
class ProcessLock {
public:
  explicit ProcessLock(SharedState Which);
  ProcessLock(const ProcessLock &) = delete;
  ProcessLock &operator=(const ProcessLock &) = delete;
  ~ProcessLock();

private:
  Uninterruptible NotStopped;
  SharedState Which;
};

/// Marks work in LLVM or in NVIDIA's compilers, whose locks a fork can't take.
class CompilerInUse {
public:
  /// \p HoldsOffFork has a fork wait for the work to end, within reason.
  explicit CompilerInUse(bool HoldsOffFork = false);
  CompilerInUse(const CompilerInUse &) = delete;
  CompilerInUse &operator=(const CompilerInUse &) = delete;
  ~CompilerInUse();

  static bool byAnyThread();

private:
  bool HoldsOffFork;
};

/// Whether this process, or one that it descends from, was forked while a
/// compiler was in use. A compile in it might then never end.
bool wasForkedDuringCompile();

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_FORK_H
