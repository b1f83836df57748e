//===- ThreadIterators.cpp - Loops that ask an iterator twice -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Numba's `for` advances its iterator if that has more, and then tests again
// whether it had:
//
//   loop:    br i1 %more, label %advance, label %test
//   advance: %later = add i64 %i, 1
//            br label %test
//   test:    %next = phi i64 [ %later, %advance ], [ %i, %loop ]
//            br i1 %more, label %body, label %exit
//
// libNVVM makes a select of each phi, and then finds no induction variable. So
// %later moves up into %loop, and the body uses it in place of %next.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Variables.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvvmify;

namespace {
struct Iteration {
  BasicBlock *Loop, *Advance, *Test, *Body;
};
} // namespace

static std::optional<Iteration> iterationAt(BasicBlock &BB) {
  Value *More = nullptr;
  Iteration It = {&BB, nullptr, nullptr, nullptr};
  BasicBlock *Exit = nullptr;
  if (BB.hasNPredecessorsOrMore(2) &&
      match(BB.getTerminator(), m_Br(m_Value(More), It.Advance, It.Test)) &&
      It.Advance->getSinglePredecessor() &&
      It.Advance->getSingleSuccessor() == It.Test && It.Test != &BB &&
      It.Test->hasNPredecessors(2) &&
      match(It.Test->getTerminator(), m_Br(m_Specific(More), It.Body, Exit)) &&
      It.Body != Exit)
    return It;
  return std::nullopt;
}

static void thread(const Iteration &It, DominatorTree &DT) {
  auto Steps = drop_end(*It.Advance);
  if (none_of(predecessors(It.Loop),
              [&](BasicBlock *From) { return DT.dominates(It.Test, From); }) ||
      !all_of(Steps, [](const Instruction &I) {
        return isa<BinaryOperator>(I) && isSafeToSpeculativelyExecute(&I);
      }))
    return;
  for (Instruction &I : make_early_inc_range(Steps))
    I.moveBefore(It.Loop->getTerminator()->getIterator());
  for (PHINode &Phi : It.Test->phis())
    replaceDominatedUsesWith(&Phi, Phi.getIncomingValueForBlock(It.Advance), DT,
                             BasicBlockEdge(It.Test, It.Body));
}

void nvvmify::threadIterators(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  SmallPtrSet<const Function *, 4> Found;
  for (Function &F : M)
    if (any_of(F, iterationAt))
      Found.insert(&F);
  if (Found.empty())
    return;
  // Numba's iterator is reached through a pointer in a variable, and so needs a
  // second round.
  promoteVariables(M, [&](const Function &F) { return Found.contains(&F); });
  for (Function &F : M) {
    if (!Found.contains(&F))
      continue;
    DominatorTree DT(F);
    for (BasicBlock &BB : F)
      if (std::optional<Iteration> It = iterationAt(BB))
        thread(*It, DT);
  }
}
