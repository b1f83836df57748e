//===- HoistAllocas.cpp - Fixed allocas go in the entry block -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM takes any alloca outside the entry block for a dynamic one, which stays
// in memory and needs several workarounds. One slot will do for an alloca of a
// fixed size, unless a loop may keep the address of an earlier iteration's:
//
//   entry:
//     br label %next
//   next:
//     %v = alloca float
//
// becomes
//
//   entry:
//     %v = alloca float
//     br label %next
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static void hoistIn(Function &F) {
  SmallVector<AllocaInst *> Late;
  for (Instruction &I : instructions(F))
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && !I.getParent()->isEntryBlock() &&
        isa<ConstantInt>(Alloca->getArraySize()))
      Late.push_back(Alloca);
  if (Late.empty())
    return;
  BlocksInCycles Repeated(F);
  BasicBlock::iterator Place = F.front().getFirstNonPHIOrDbgOrAlloca();
  for (AllocaInst *Alloca : Late)
    if (!Repeated.contains(*Alloca) || !mayOutliveIteration(*Alloca))
      Alloca->moveBefore(Place);
}

void nvvmify::hoistAllocas(Module &M, Context &) {
  if (!M.getNamedMetadata(LegalMark))
    for_each(M, hoistIn);
}
