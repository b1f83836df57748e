//===- Pipeline.h - The passes, on a caller's own module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_PIPELINE_H
#define NVVMIFY_PIPELINE_H

#include "nvvmify/Artifact.h"
#include "nvvmify/Options.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace nvvmify {

/// Rewrites \p M in place into the legal module, and needs no CUDA if \p Opts
/// has an arch. The result has the kernels, renames and warnings, but no data.
/// After a failure, \p M is still valid but only partly rewritten.
llvm::Expected<Artifact> legalizeModule(llvm::Module &M, const Options &Opts);

/// legalizeModule as a pass. It reports to the module's LLVMContext, whose
/// default handler exits on an error.
class LegalizePass : public llvm::PassInfoMixin<LegalizePass> {
public:
  explicit LegalizePass(Options Opts) : Opts(std::move(Opts)) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  Options Opts;
};

/// Lets \p PB parse `nvvmify<arch=sm_90;...>`, and `nvvmify-NAME<...>` for each
/// single pass. Their names stay, but what each does may change.
void registerPasses(llvm::PassBuilder &PB);

} // namespace nvvmify

#endif // NVVMIFY_PIPELINE_H
