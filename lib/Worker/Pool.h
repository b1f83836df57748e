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
/// the error names a reproducer.
llvm::Expected<Artifact> executeInWorker(const Job &J,
                                         const ProgressCallback &Progress);

} // namespace nvvmify

#endif // NVVMIFY_LIB_WORKER_POOL_H
