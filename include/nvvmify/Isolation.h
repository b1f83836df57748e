//===- Isolation.h - Reproducers and worker processes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_ISOLATION_H
#define NVVMIFY_ISOLATION_H

#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

namespace nvvmify {

/// Repeats the compile of a reproducer, which an isolated compile saves when
/// its worker crashes or hangs. The options that shape the output are the
/// file's. The others, such as the toolkit and the time limit, are from \p
/// Host.
llvm::Expected<Artifact> replay(llvm::StringRef Path, const Options &Host = {});

/// A program is started as a worker with this as its only argument.
inline constexpr llvm::StringLiteral WorkerArgument = "--worker";

/// Serves the process that started this one until it is done, and returns the
/// exit status. The nvvmify command does so; any other program that does can
/// be named in NVVMIFY_WORKER.
int runWorker();

} // namespace nvvmify

#endif // NVVMIFY_ISOLATION_H
