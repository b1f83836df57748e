//===- Tasks.h - Running tasks on threads with deep stacks ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_TASKS_H
#define NVVMIFY_LIB_SUPPORT_TASKS_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>
#include <cstddef>
#include <functional>

namespace nvvmify {

/// Runs \p Body to its end on a stack deep enough for IR at the nesting limit,
/// which the caller's own may not be, and with DefaultNumerics.
void runOnDeepStack(llvm::function_ref<void()> Body);

/// How often a thread that waits for a compile asks whether to give up.
inline constexpr std::chrono::milliseconds PollInterval(10);

/// As runOnDeepStack, but returns false as soon as \p ShouldLeave says so. The
/// body then runs on by itself, and so must own all that it uses.
bool runOrLeave(std::function<void()> Body,
                llvm::function_ref<bool()> ShouldLeave);

/// Starts \p Body, which must own all that it uses, and leaves. Returns false
/// if no thread can be had.
bool runInBackground(std::function<void()> Body);

/// Calls \p Task with each number below \p Count, on this thread and up to
/// \p Threads - 1 more. No threads means one for each core.
void runTasks(size_t Count, unsigned Threads,
              llvm::function_ref<void(size_t)> Task);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_TASKS_H
