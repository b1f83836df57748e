//===- Passes.h - The passes and their phases -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_PASSES_H
#define NVVMIFY_LIB_TRANSFORMS_PASSES_H

#include "Transforms/Context.h"

namespace nvvmify {

// Each takes a valid module and leaves one. Its file says what it does.
#define NVVMIFY_PASS(Name, Function, When)                                     \
  void Function(llvm::Module &M, Context &Ctx);
#include "Transforms/Passes.def"

enum class Phase {
#define NVVMIFY_PHASE(Name) Name,
#include "Transforms/Passes.def"
};

/// Whether a pass runs on each input before linking. See Passes.def.
enum class RunTime { BeforeLink, BeforeMixedLink, AfterLink };

struct PassInfo {
  llvm::StringRef Name;
  void (*Run)(llvm::Module &, Context &);
  Phase In;
  RunTime When;
};

/// All passes, in the order in which they run.
llvm::ArrayRef<PassInfo> passes();

/// Reports all in \p M that the phases up to \p Last should have removed.
void checkPostConditions(const llvm::Module &M, Phase Last, Context &Ctx);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_PASSES_H
