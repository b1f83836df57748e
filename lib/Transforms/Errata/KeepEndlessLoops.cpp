//===- KeepEndlessLoops.cpp - Loops that never end ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::EndlessLoop: LLVM 7 takes every function to make progress. So the
// legacy reader deletes a call to one that only spins, as Rust's panic handlers
// do, and the caller runs on past its bounds check. A loop with no way out gets
// a side effect:
//
//   spin:
//     br label %spin
//
// becomes
//
//   spin:
//     call void asm sideeffect "", ""()
//     br label %spin
//
// A device function with a loop that only may not end gets one at its start,
// where it is not in the way of the loop's optimization.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool onlySpins(ArrayRef<BasicBlock *> Cycle) {
  SmallPtrSet<BasicBlock *, 8> Blocks(from_range, Cycle);
  return all_of(Cycle, [&](BasicBlock *BB) {
    return all_of(successors(BB),
                  [&](BasicBlock *Next) { return Blocks.contains(Next); }) &&
           none_of(*BB, std::mem_fn(&Instruction::mayWriteToMemory));
  });
}

static bool mayLoopForever(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  ReversePostOrderTraversal<const Function *> Order(&F);
  if (containsIrreducibleCFG<const BasicBlock *>(Order, Loops))
    return true;
  if (Loops.empty())
    return false;
  TargetLibraryInfoImpl Library(F.getParent()->getTargetTriple());
  TargetLibraryInfo LibraryInfo(Library);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, LibraryInfo, Assumptions, Dominators, Loops);
  return any_of(Loops.getLoopsInPreorder(), [&](const Loop *L) {
    return !isMustProgress(L) &&
           isa<SCEVCouldNotCompute>(
               Evolution.getSymbolicMaxBackedgeTakenCount(L));
  });
}

static void addSideEffect(Instruction *Before) {
  IRBuilder<> B(Before);
  inlinePTX(B, "", B.getVoidTy(), {}, Effects::Volatile);
}

void nvvmify::keepEndlessLoops(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::EndlessLoop))
    return;
  for (Function &F : M) {
    if (F.isDeclaration() || F.mustProgress())
      continue;
    for (auto SCC = scc_begin(&F); !SCC.isAtEnd(); ++SCC)
      if (SCC.hasCycle() && onlySpins(*SCC))
        addSideEffect(SCC->front()->getTerminator());
    if (!isKernel(F) && !M.getNamedMetadata(LegalMark) && mayLoopForever(F))
      addSideEffect(F.front().getTerminator());
  }
}
