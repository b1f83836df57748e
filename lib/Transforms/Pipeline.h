//===- Pipeline.h - From any module to a legal one ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_PIPELINE_H
#define NVVMIFY_LIB_TRANSFORMS_PIPELINE_H

#include "Transforms/Passes.h"

#include <memory>

namespace nvvmify {

struct ModuleToLink {
  std::unique_ptr<llvm::Module> M;
  bool Lazy = false;
};

/// Links valid modules of one LLVMContext, whatever their data layouts.
/// Diagnostics go on naming the module that each function came from.
llvm::Expected<std::unique_ptr<llvm::Module>>
linkModules(std::vector<ModuleToLink> Modules, Context &Ctx);

/// Runs every pass and the checker on a valid module. After success, \p M can
/// go to the writer, and \p Ctx describes its kernels and renamed symbols.
llvm::Error legalize(llvm::Module &M, Context &Ctx);

/// Runs those passes that \p Wanted picks. Errors are left in \p Ctx.
void runPasses(llvm::Module &M, Context &Ctx,
               llvm::function_ref<bool(const PassInfo &)> Wanted);

/// Whether libNVVM must compile this legal module with -ftz=1.
bool flushesDenormals(const llvm::Module &M);

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_PIPELINE_H
