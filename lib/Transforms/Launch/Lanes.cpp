//===- Lanes.cpp - What differs between the threads that are merged -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Lanes.h"
#include "Transforms/Launch/Merging.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvvmify;

static bool readsIndex(const Instruction &I, Merging How) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && (axisRead(*Call->getCalledOperand(), "ctaid") == How.Axis ||
                  (How.Threads > 1 &&
                   axisRead(*Call->getCalledOperand(), "tid") == 0U));
}

/// One of these serves all lanes.
static bool isPlainBarrier(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         Call->getIntrinsicID() == Intrinsic::nvvm_barrier_cta_sync_aligned_all;
}

Lanes::Lanes(Function &Kernel, Merging How)
    : Before(Kernel), After(Kernel), Loops(Before) {
  // Threads that work together can't each decide whether to start again.
  SetVector<GlobalVariable *> Shared = sharedVariablesOf(Kernel);
  if (!Shared.empty() || any_of(instructions(Kernel), involvesOthers))
    Committed.insert(&Kernel.front());
  for (BasicBlock &BB : Kernel)
    if (!all_of(BB, isPrivateWork))
      Committed.insert(&BB);
  for (size_t Next = 0; Next != Committed.size(); ++Next)
    Committed.insert_range(successors(Committed[Next]));

  for (GlobalVariable *GV : Shared)
    raise(GV, ByIndex);
  for (Instruction &I : instructions(Kernel))
    if (readsIndex(I, How) || isa<AllocaInst>(I))
      raise(&I, ByIndex);
    else if (!isPrivateWork(I) && !isPlainBarrier(I))
      raise(&I, ByData);
  while (!Pending.empty()) {
    const Value *V = Pending.pop_back_val();
    for (const User *U : V->users()) {
      const auto *I = dyn_cast<Instruction>(U);
      if (!I && !isa<GlobalValue>(U))
        raise(U, ByIndex);
      if (!I || I->getFunction() != &Kernel)
        continue;
      raise(I, I->mayReadFromMemory() ? ByData : Levels.lookup(V));
      if (I->isTerminator())
        visitBranch(const_cast<BasicBlock *>(I->getParent()), Levels.lookup(V));
    }
  }
}

void Lanes::raise(const Value *V, Level To) {
  if (Level &Known = Levels[V]; Known < To) {
    Known = To;
    Pending.push_back(V);
  }
}

Lanes::Region Lanes::regionAfter(BasicBlock *BB) const {
  Region R;
  R.Join = After.getNode(BB)->getIDom()->getBlock();
  auto AddAfter = [&](BasicBlock *From) {
    for (BasicBlock *Next : successors(From))
      if (Next != R.Join)
        R.Blocks.insert(Next);
  };
  AddAfter(BB);
  for (size_t Next = 0; Next != R.Blocks.size(); ++Next)
    AddAfter(R.Blocks[Next]);
  return R;
}

/// Whether a use of \p I can be reached from the start of \p BB without passing
/// it.
static bool isLiveAt(const Instruction &I, const BasicBlock *BB) {
  SetVector<const BasicBlock *> Live;
  for (const Use &U : I.uses()) {
    const auto *Phi = dyn_cast<PHINode>(U.getUser());
    Live.insert(Phi ? Phi->getIncomingBlock(U)
                    : cast<Instruction>(U.getUser())->getParent());
  }
  for (size_t Next = 0; Next != Live.size(); ++Next)
    if (Live[Next] != I.getParent())
      Live.insert_range(predecessors(Live[Next]));
  return BB != I.getParent() && Live.contains(BB);
}

void Lanes::visitBranch(BasicBlock *BB, Level Condition) {
  Region R = regionAfter(BB);
  auto Has = [&](function_ref<bool(const Instruction &)> Test) {
    return any_of(R.Blocks,
                  [&](const BasicBlock *Each) { return any_of(*Each, Test); });
  };
  // Without loads, the lanes' turns become selects.
  const Loop *Inner = Loops.getLoopFor(BB);
  if (Condition == ByIndex && !Committed.contains(BB) &&
      !(Inner && Inner->isLoopExiting(BB)) &&
      Has(std::mem_fn(&Instruction::mayReadOrWriteMemory)))
    return;
  if (!R.Join)
    Obstacle = "it has a loop that never ends";
  else if (Has(involvesOthers))
    Obstacle = "its threads work together under a condition that differs "
               "between blocks";
  if (!Obstacle.empty())
    return;
  for (PHINode &Phi : R.Join->phis())
    raise(&Phi, Condition);
  for (BasicBlock *Each : R.Blocks)
    if (Before.dominates(Each, R.Join))
      for (Instruction &I : *Each)
        if (isLiveAt(I, R.Join))
          raise(&I, ByData);
  Turns[BB] = std::move(R);
}
