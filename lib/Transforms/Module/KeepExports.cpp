//===- KeepExports.cpp - What libNVVM must not drop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Under LTO, nvJitLink silently drops a kernel or a variable that is not in
// @llvm.used. This pass makes that the one list of such symbols, clears away
// what lowering left unused, and marks the module as legal.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

/// Mostly this saves libNVVM work. But if an alloca's only use is a cast to
/// local memory and back, CUDA 13.0's legacy reader writes to memory that it
/// has freed, and now and then crashes or hangs.
static void removeLeftovers(Module &M) {
  for (Function &F : M) {
    SmallVector<WeakTrackingVH> Dead;
    // Calls and loads may be what the checker has to refuse.
    for (Instruction &I : instructions(F))
      if (I.use_empty() &&
          isa<AddrSpaceCastInst, ExtractElementInst, InsertElementInst,
              InsertValueInst, ShuffleVectorInst>(I))
        Dead.push_back(&I);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  }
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
  removeLeftovers(M);

  // A lazy module's kernel is described before it is known to be needed.
  erase_if(Ctx.Kernels,
           [&](const KernelInfo &K) { return !M.getFunction(K.Symbol); });

  NamedMDNode *Mark = M.getOrInsertNamedMetadata(LegalMark);
  Mark->clearOperands();
  Mark->addOperand(MDNode::get(
      M.getContext(), MDString::get(M.getContext(), Ctx.Target.str())));
}
