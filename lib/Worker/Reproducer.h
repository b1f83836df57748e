//===- Reproducer.h - Saving a job that went wrong ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_WORKER_REPRODUCER_H
#define NVVMIFY_LIB_WORKER_REPRODUCER_H

#include "Job/Job.h"

namespace nvvmify {

/// Writes \p J to the folder for temporary files, and gives a note that says
/// how to replay it, or why it could not be saved.
Diagnostic saveReproducer(const Job &J);

/// \p Opts, but with those that don't shape the output taken from \p Host. A
/// reproducer may come from anyone, and must not pick libraries or write files.
Options withHostOptions(Options Opts, const Options &Host);

} // namespace nvvmify

#endif // NVVMIFY_LIB_WORKER_REPRODUCER_H
