//===- Exit.h - Living with a host that exits -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_EXIT_H
#define NVVMIFY_LIB_SUPPORT_EXIT_H

namespace nvvmify {

/// The name of our threads, which those that they start inherit.
inline constexpr char HelperThreadName[] = "nvvmify-helper";

/// Whether the process has begun to exit. Compiles in it have then stopped for
/// good, and no other may start.
bool isExiting();

/// Has an exit stop the compiles before it runs any destructor that has been
/// registered so far.
void watchForExit();

/// If this is the main thread, has its exit stop the compiles before it runs
/// any destructor at all. That also covers those of a library that is just
/// loading.
void watchMainThread();

/// Has an exit stop our threads in the compiler with this dlopen \p Handle, of
/// which \p Function is any.
void shieldFromExit(void *Handle, const void *Function);

/// While one of these lives, an exit stops no thread.
class Uninterruptible {
public:
  Uninterruptible();
  Uninterruptible(const Uninterruptible &) = delete;
  Uninterruptible &operator=(const Uninterruptible &) = delete;
  ~Uninterruptible();

  /// For the child of a fork.
  static void forgetOtherThreads();
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_EXIT_H
