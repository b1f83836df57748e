//===- Speed.cpp - For passes that only make code faster ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Support/OptionTable.h"
#include "Transforms/Context.h"
#include "Transforms/Legality.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::mayOptimize(const Module &M, const Context &Ctx) {
  return optLevel(Ctx.Opts) > 0 && !M.getNamedMetadata(LegalMark);
}

bool nvvmify::mayCopy(const Function &F) {
  if (F.isDeclarationForLinker() || F.isInterposable() || isKernel(F))
    return false;
  // Inline assembly may name the parameters of the function that it is in.
  return none_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const auto *Asm =
        Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
    return I.getParent()->hasAddressTaken() ||
           (Call && Call->cannotDuplicate()) ||
           (Asm && Asm->getAsmString().contains("_param_"));
  });
}

Function *nvvmify::localCopy(Function &F) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + "$local");
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(nullptr);
  return Copy;
}
