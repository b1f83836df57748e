//===- Threads.cpp - Operations that involve other threads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/Threads.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::isUnknownCode(const Function &F) {
  if (!F.isDeclaration())
    return F.isInterposable();
  StringRef Name = F.getName();
  return !F.isIntrinsic() && !Name.starts_with("__nv_") &&
         !is_contained({"printf", "vprintf", "malloc", "free", "__assertfail"},
                       Name);
}

static bool callsUnknownCode(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->isInlineAsm() || Call->onlyReadsMemory())
    return false;
  const Function *Callee = Call->getCalledFunction();
  return !Callee || isUnknownCode(*Callee);
}

bool nvvmify::names(const Instruction &I, ArrayRef<StringRef> Opcodes,
                    ArrayRef<StringRef> Modifiers) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return false;
  SmallVector<StringRef> Words;
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    SplitString(Asm->getAsmString(), Words, " \t\r\n;:{}");
  else if (StringRef Name = Call->getCalledOperand()->getName();
           Name.consume_front("llvm.nvvm."))
    Words.push_back(Name);
  return any_of(Words, [&](StringRef Word) {
    auto [Opcode, Rest] = Word.split('.');
    return is_contained(Opcodes, Opcode) ||
           any_of(split(Rest, '.'), [&](StringRef Modifier) {
             return is_contained(Modifiers, Modifier);
           });
  });
}

bool nvvmify::isRendezvous(const Instruction &I) {
  return callsUnknownCode(I) ||
         names(I, {"activemask", "bar", "barrier", "elect", "match", "redux",
                   "shfl", "vote"});
}

bool nvvmify::isCollective(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return (Call && Call->isConvergent()) || isRendezvous(I) ||
         names(I, {"bmma", "dmma", "hmma", "imma"}, {"sync", "aligned"});
}

AtomicOrdering nvvmify::orderingOf(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getOrdering();
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return RMW->getOrdering();
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return Fence->getOrdering();
  return cast<AtomicCmpXchgInst>(I).getMergedOrdering();
}

bool nvvmify::ordersMemory(const Instruction &I) {
  if (I.isAtomic())
    return isStrongerThanMonotonic(orderingOf(I));
  return callsUnknownCode(I) || names(I,
                                      {"bar", "barrier", "fence",
                                       "griddepcontrol", "mbarrier", "membar"},
                                      {"acquire", "release", "acq_rel"});
}

FunctionsThatRun::FunctionsThatRun(const Module &M, Kind IsWanted)
    : IsWanted(IsWanted) {
  SmallVector<const Function *> Pending;
  for (const Function &F : M)
    if (any_of(instructions(F), IsWanted))
      Pending.push_back(&F);
  while (!Pending.empty())
    if (const Function *F = Pending.pop_back_val(); Found.insert(F).second)
      for (const Use &U : F->uses())
        if (const auto *Call = dyn_cast<CallInst>(U.getUser());
            Call && Call->isCallee(&U))
          Pending.push_back(Call->getFunction());
}

bool FunctionsThatRun::reachedBy(const Instruction &I) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  return IsWanted(I) ||
         (Call && contains(dyn_cast<Function>(Call->getCalledOperand())));
}
