//===- MarkConvergent.cpp - Keep barriers where they are ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An optimizer may copy a call into both arms of a branch unless it is
// `convergent`, and a barrier that is copied so can hang. Not every front end
// says which functions and which inline PTX hold one. So this pass does:
//
//   define void @sync() {
//     call void asm "bar.sync 0;", ""()
//
// becomes
//
//   define void @sync() convergent {
//     call void asm sideeffect "bar.sync 0;", ""() convergent
//
// Two warp votes may differ though their operands are equal. So a rendezvous,
// and each function around one, also loses any claim to be free of side
// effects.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Threads.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static void giveSideEffects(CallInst &Call) {
  Call.removeFnAttr(Attribute::Memory);
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    Call.setCalledOperand(
        InlineAsm::get(Asm->getFunctionType(), Asm->getAsmString(),
                       Asm->getConstraintString(), /*hasSideEffects=*/true));
}

void nvvmify::markConvergent(Module &M, Context &) {
  FunctionsThatRun Collective(M, isCollective), Rendezvous(M, isRendezvous);
  for (Function &F : M) {
    if (!Collective.contains(&F))
      continue;
    F.setConvergent();
    if (Rendezvous.contains(&F))
      F.removeFnAttr(Attribute::Memory);
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      // An intrinsic has its own attributes.
      if (!Call || Call->getCalledOperand()->getName().starts_with("llvm.") ||
          !Collective.reachedBy(I))
        continue;
      if (Rendezvous.reachedBy(I))
        giveSideEffects(*Call);
      Call->setConvergent();
    }
  }
}
