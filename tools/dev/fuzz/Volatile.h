//===- Volatile.h - Counting volatile accesses in PTX ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_TOOLS_DEV_FUZZ_VOLATILE_H
#define NVVMIFY_TOOLS_DEV_FUZZ_VOLATILE_H

#include "llvm/IR/Function.h"
#include "llvm/Support/Error.h"

namespace fuzz {

/// No result shows that a volatile access is lost. This fails if \p Kernel's
/// code in \p PTX reads or writes fewer volatile bytes than its entry block
/// does in global and shared variables.
llvm::Error checkVolatileAccesses(const llvm::Function &Kernel,
                                  llvm::StringRef PTX);

} // namespace fuzz

#endif // NVVMIFY_TOOLS_DEV_FUZZ_VOLATILE_H
