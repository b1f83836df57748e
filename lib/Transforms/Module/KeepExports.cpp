//===- KeepExports.cpp - What libNVVM must not drop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Under LTO, nvJitLink silently drops a kernel or a variable that is not in
// @llvm.used. This pass makes that the one list of such symbols, removes unused
// declarations, and marks the module as legal:
//
//   define ptx_kernel void @k() { ... }
//   declare void @unused()
//
// becomes
//
//   @llvm.used = appending global [1 x ptr] [ptr @k]
//   define ptx_kernel void @k() { ... }
//   !nvvmify.legal = !{!{!"sm_90", i64 HASH}}
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

static void removeUnusedDeclarations(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    F.removeDeadConstantUsers();
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  }
}

void nvvmify::keepExports(Module &M, Context &Ctx) {
  SmallPtrSet<GlobalValue *, 16> Used;
  for (bool CompilerUsed : {false, true}) {
    SmallVector<GlobalValue *> Listed;
    if (GlobalVariable *List =
            collectUsedGlobalVariables(M, Listed, CompilerUsed);
        List && List->use_empty())
      List->eraseFromParent();
    Used.insert_range(Listed);
  }
  SmallVector<GlobalValue *> Exports;
  for (GlobalObject &GV : M.global_objects()) {
    auto *F = dyn_cast<Function>(&GV);
    bool HostSees = F ? isKernel(*F)
                      : Ctx.ForLTO && !GV.isDiscardableIfUnused() &&
                            GV.getAddressSpace() != SharedSpace;
    if (!GV.isDeclaration() && !GV.getName().starts_with("llvm.") &&
        (HostSees || Used.contains(&GV)))
      Exports.push_back(&GV);
  }
  appendToUsed(M, Exports);
  removeUnusedDeclarations(M);

  // A lazy module's kernel is described before it is known to be needed.
  erase_if(Ctx.Kernels,
           [&](const KernelInfo &K) { return !M.getFunction(K.Symbol); });

  markLegal(M, Ctx.Target);
}
