//===- InProcess.h - A job in its caller's process ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_COMPILER_INPROCESS_H
#define NVVMIFY_LIB_COMPILER_INPROCESS_H

#include "Job/Job.h"

namespace nvvmify {

/// Runs \p J on one of our threads. Gives nothing if a worker must run it, as
/// this process's compilers are unfit for use.
std::optional<llvm::Expected<Outcome>>
executeInProcess(std::shared_ptr<const Job> J, const Callbacks &Caller);

} // namespace nvvmify

#endif // NVVMIFY_LIB_COMPILER_INPROCESS_H
