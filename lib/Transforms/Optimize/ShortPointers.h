//===- ShortPointers.h - 32-bit addresses in shared memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SHORTPOINTERS_H
#define NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SHORTPOINTERS_H

#include "Transforms/Context.h"

namespace nvvmify {

/// Gives a legal module nvcc's 32-bit pointers to shared memory, unless it
/// could tell the difference. This is no pass, since a legal module suits every
/// toolkit. \p Release is slow, and is called only if it matters.
void shortenSharedPointers(llvm::Module &M, const Context &Ctx,
                           llvm::function_ref<llvm::StringRef()> Release);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_OPTIMIZE_SHORTPOINTERS_H
