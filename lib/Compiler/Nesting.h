//===- Nesting.h - Measuring how deeply IR nests --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_COMPILER_NESTING_H
#define NVVMIFY_LIB_COMPILER_NESTING_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// Looks at the brackets of IR text, outside of strings and comments.
bool bracketsNestDeeperThan(llvm::StringRef Text, unsigned Limit);

/// Looks at types and constants, which nest without brackets in bitcode and by
/// way of named types. It recurses no deeper than \p Limit itself.
bool nestsDeeperThan(const llvm::Module &M, unsigned Limit);

} // namespace nvvmify

#endif // NVVMIFY_LIB_COMPILER_NESTING_H
