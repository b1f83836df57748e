//===- Execute.h - The stages of a job, in order --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_COMPILER_EXECUTE_H
#define NVVMIFY_LIB_COMPILER_EXECUTE_H

#include "Job/Job.h"

namespace nvvmify {

/// Runs \p J in this process, whatever its options say.
llvm::Expected<Artifact> execute(const Job &J,
                                 const ProgressCallback &Progress);

} // namespace nvvmify

#endif // NVVMIFY_LIB_COMPILER_EXECUTE_H
