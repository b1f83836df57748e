//===- Split.h - Dividing a module among threads --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_SPLIT_H
#define NVVMIFY_LIB_FRONTEND_SPLIT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// Visits modules that, compiled apart and linked, give what the legal module
/// \p M would. That may be just \p M. The parts depend on nothing else, so the
/// output is the same for any number of threads.
llvm::Error
forEachPart(const llvm::Module &M,
            llvm::function_ref<llvm::Error(const llvm::Module &)> Visit);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_SPLIT_H
