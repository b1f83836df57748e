//===- Imports.h - Redirecting a library's calls --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_SUPPORT_IMPORTS_H
#define NVVMIFY_LIB_SUPPORT_IMPORTS_H

#include "llvm/ADT/StringRef.h"

namespace nvvmify {

/// Has the library behind the dlopen \p Handle call \p Replacement in place of
/// the function \p Name that it imports. Other libraries are not affected.
/// Nothing happens if it has no such import, or has made its table read-only.
void redirectImport(void *Handle, llvm::StringRef Name, void *Replacement);

} // namespace nvvmify

#endif // NVVMIFY_LIB_SUPPORT_IMPORTS_H
