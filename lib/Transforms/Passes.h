//===- Passes.h - The passes ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_PASSES_H
#define NVVMIFY_LIB_TRANSFORMS_PASSES_H

#include "Transforms/Context.h"

namespace nvvmify {

// Each takes a valid module and leaves one. Passes.def says what they do.
#define NVVMIFY_PASS(Name, Function)                                           \
  void Function(llvm::Module &M, Context &Ctx);
#include "Transforms/Passes.def"

struct PassInfo {
  llvm::StringRef Name;
  void (*Run)(llvm::Module &, Context &);
};

/// All passes, in the order in which they run.
llvm::ArrayRef<PassInfo> passes();

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_PASSES_H
