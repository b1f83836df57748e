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
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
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

void nvvmify::keepEndlessLoops(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::EndlessLoop))
    return;
  for (Function &F : M) {
    if (F.isDeclaration() || F.mustProgress())
      continue;
    for (auto SCC = scc_begin(&F); !SCC.isAtEnd(); ++SCC)
      if (SCC.hasCycle() && onlySpins(*SCC)) {
        IRBuilder<> B(SCC->front()->getTerminator());
        inlinePTX(B, "", B.getVoidTy(), {}, Effects::Volatile);
      }
  }
}
