//===- InPlace.h - Running passes on a caller's own module ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_FRONTEND_INPLACE_H
#define NVVMIFY_LIB_FRONTEND_INPLACE_H

#include "Transforms/Context.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace nvvmify {

/// Our passes and LLVM's writer may crash on a module that fails this.
llvm::Error checkCallersModule(const llvm::Module &M);

/// Checks the options and the module, and returns what \p Passes find.
llvm::Expected<Artifact>
runInPlace(llvm::Module &M, const Options &Opts,
           llvm::function_ref<llvm::Error(llvm::Module &, Context &)> Passes);

/// Hands the warnings and errors to the diagnostic handler of \p C.
void reportTo(llvm::LLVMContext &C, llvm::Expected<Artifact> Result);

} // namespace nvvmify

#endif // NVVMIFY_LIB_FRONTEND_INPLACE_H
