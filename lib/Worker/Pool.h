//===- Pool.h - Isolated compiles -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_WORKER_POOL_H
#define NVVMIFY_LIB_WORKER_POOL_H

#include "Job/Job.h"

namespace nvvmify {

/// Runs \p J in another process. If that crashes, exits or runs out of time,
/// the error names a reproducer. Once the caller has said to cancel, it must
/// keep saying so.
llvm::Expected<Outcome> executeInWorker(const Job &J, const Callbacks &Caller);

} // namespace nvvmify

#endif // NVVMIFY_LIB_WORKER_POOL_H
