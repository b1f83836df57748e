//===- Retarget.h - Turning a case into a host program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_RETARGET_H
#define NVVMIFY_TOOLS_DEV_FUZZ_RETARGET_H

#include "Case.h"

namespace fuzz {

/// Makes \p M a program for `lli` that runs the kernel `k` on \p Threads host
/// threads and prints its result.
llvm::Error retargetToHost(llvm::Module &M, unsigned Threads);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_RETARGET_H
