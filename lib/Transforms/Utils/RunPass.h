//===- RunPass.h - Running LLVM's own passes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_RUNPASS_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_RUNPASS_H

#include "llvm/IR/PassManager.h"

namespace nvvmify {

/// Runs passes that LLVM ships, with no target machine and no instrumentation.
void runLLVMPasses(llvm::Module &M, llvm::ModulePassManager &Passes);

template <typename Pass> void runModulePass(llvm::Module &M, Pass P) {
  llvm::ModulePassManager Passes;
  Passes.addPass(std::move(P));
  runLLVMPasses(M, Passes);
}

template <typename Pass> void runFunctionPass(llvm::Module &M, Pass P) {
  runModulePass(M, llvm::createModuleToFunctionPassAdaptor(std::move(P)));
}

using FunctionFilter = llvm::function_ref<bool(const llvm::Function &)>;

template <typename Pass>
void runFunctionPass(llvm::Module &M, Pass P, FunctionFilter Wanted) {
  struct Filtered : llvm::PassInfoMixin<Filtered> {
    Pass P;
    FunctionFilter Wanted;
    llvm::PreservedAnalyses run(llvm::Function &F,
                                llvm::FunctionAnalysisManager &AM) {
      return Wanted(F) ? P.run(F, AM) : llvm::PreservedAnalyses::all();
    }
  };
  runFunctionPass(M, Filtered{{}, std::move(P), Wanted});
}

/// Whether \p M declares a function whose name starts with \p Prefix.
bool declaresAny(const llvm::Module &M, llvm::StringRef Prefix);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_RUNPASS_H
