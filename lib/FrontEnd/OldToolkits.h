//===- OldToolkits.h - Rewrites that only an old libNVVM needs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_OLDTOOLKITS_H
#define NVVMIFY_LIB_FRONTEND_OLDTOOLKITS_H

#include "nvvmify/Options.h"

namespace llvm {
class Module;
} // namespace llvm

namespace nvvmify {

/// Fits a legal module to the toolkit that \p Opts select. The passes know no
/// toolkit, and this would cost the later ones what their optimizer can see.
void adaptToToolkit(llvm::Module &M, const Options &Opts);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_OLDTOOLKITS_H
