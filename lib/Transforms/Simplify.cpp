//===- Simplify.cpp - A light clean-up ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM does best on IR much as a front end left it. So this only inlines
// what must be inlined, puts variables in registers, and removes dead code.
//
//===----------------------------------------------------------------------===//

#include "Support/OptionTable.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Legality.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::simplify(Module &M, Context &Ctx) {
  bool Optimize = optLevel(Ctx.Opts) > 0;
  for (Function &F : M) {
    // Unreachable code may use its own result, on which libNVVM hangs.
    if (!F.isDeclaration())
      removeUnreachableBlocks(F);
    // clang marks everything so at -O0; the level asked of us is what counts.
    if (Optimize)
      F.removeFnAttr(Attribute::OptimizeNone);
  }
  // A second round would change the PTX of a module that we wrote.
  if (M.getNamedMetadata(LegalMark))
    return;

  ModulePassManager Passes;
  Passes.addPass(GlobalDCEPass());
  Passes.addPass(AlwaysInlinerPass(/*InsertLifetime=*/Optimize));
  if (Optimize) {
    FunctionPassManager PerFunction;
    PerFunction.addPass(SROAPass(SROAOptions::PreserveCFG));
    PerFunction.addPass(EarlyCSEPass());
    PerFunction.addPass(SimplifyCFGPass());
    Passes.addPass(createModuleToFunctionPassAdaptor(std::move(PerFunction)));
  }
  Passes.addPass(GlobalDCEPass());
  runLLVMPasses(M, Passes);
  for (Function &F : M)
    if (!F.isDeclaration())
      removeUnreachableBlocks(F);
}
