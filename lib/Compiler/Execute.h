//===- Execute.h - The stages of a job, in order --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_COMPILER_EXECUTE_H
#define NVVMIFY_LIB_COMPILER_EXECUTE_H

#include "Job/Job.h"

namespace nvvmify {

/// Runs \p J on this thread, which must have a deep stack, whatever its options
/// say. Here ShouldCancel is asked before each step, and from any thread.
llvm::Expected<Outcome> execute(const Job &J, const Callbacks &Caller);

} // namespace nvvmify

#endif // NVVMIFY_LIB_COMPILER_EXECUTE_H
