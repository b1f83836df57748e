//===- OldToolkits.h - Rewrites that only an old libNVVM needs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_ERRATA_OLDTOOLKITS_H
#define NVVMIFY_LIB_TRANSFORMS_ERRATA_OLDTOOLKITS_H

#include "Transforms/Context.h"

namespace nvvmify {

/// Fits a legal module to the toolkit that will compile it. This is no pass,
/// since a legal module suits every toolkit, and newer ones do better without
/// these rewrites. \p Release is slow, and is called only if it matters.
void adaptToToolkit(llvm::Module &M, const Context &Ctx,
                    llvm::function_ref<llvm::StringRef()> Release);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_ERRATA_OLDTOOLKITS_H
