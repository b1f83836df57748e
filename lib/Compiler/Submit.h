//===- Submit.h - A job's way through the cache and a worker --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_COMPILER_SUBMIT_H
#define NVVMIFY_LIB_COMPILER_SUBMIT_H

#include "Job/Job.h"

namespace nvvmify {

/// Runs \p J by way of the cache and a worker, as its options say.
llvm::Expected<Artifact> submit(Job J, Callbacks Caller = {});

} // namespace nvvmify

#endif // NVVMIFY_LIB_COMPILER_SUBMIT_H
