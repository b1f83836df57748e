//===- Limits.h - Refusing IR that is too deep or too wide ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM and libNVVM recurse over nested things, and expand wide ones piece by
// piece. The limits lie well above real use, and the manual states them.
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_LIMITS_H
#define NVVMIFY_LIB_FRONTEND_LIMITS_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// Looks at IR text for what would overflow the parser's stack.
llvm::Error checkTextLimits(llvm::StringRef Name, llvm::StringRef Text);

/// Looks at types and constants, which nest without brackets in bitcode and by
/// way of named types. \p M need not be valid.
llvm::Error checkModuleLimits(const llvm::Module &M);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_LIMITS_H
