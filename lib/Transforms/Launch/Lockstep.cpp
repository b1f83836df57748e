//===- Lockstep.cpp - Running the lanes of a merged thread ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Values pass between blocks through a variable for each lane, which makes any
// copy of a block right as it stands. They go into registers afterwards.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Lanes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace nvvmify;

namespace {
class Lockstep {
public:
  Lockstep(const Lanes &Analysis, ArrayRef<LaneValues> Given, BasicBlock *Start,
           BasicBlock *Done, BasicBlock *GiveUp)
      : Analysis(Analysis), Fixed(Given), Local(Given.size()),
        Into(*Start->getParent()), Done(Done), GiveUp(GiveUp), B(Start) {}

  void build(Function &Kernel);

private:
  /// The lane whose turn it is, or nothing in lockstep.
  using Turn = std::optional<unsigned>;
  using Targets = function_ref<BasicBlock *(BasicBlock *)>;

  BasicBlock *newBlock() {
    return BasicBlock::Create(B.getContext(), "", &Into);
  }
  BasicBlock *together(BasicBlock *BB);
  auto lanesFor(const Value *V, Turn Alone) const {
    return Alone ? seq(*Alone, *Alone + 1)
                 : seq<unsigned>(Analysis.differs(V) ? Fixed.size() : 1);
  }

  /// \p IsIncoming asks for the one in which a phi's predecessors leave its
  /// value.
  AllocaInst *variable(const Instruction &I, unsigned Lane,
                       bool IsIncoming = false);
  Value *read(Value *V, unsigned Lane, Turn Alone);
  Instruction *copy(Instruction &I, unsigned Lane, Turn Alone);
  void copyWork(BasicBlock &BB, Turn Alone);
  void copyBranch(Instruction &Branch, Turn Alone, Targets TargetOf);
  void takeTurns(BasicBlock &BB, const Lanes::Region &R);
  void finishTogether(BasicBlock &BB);

  const Lanes &Analysis;
  /// What has one value throughout, and what the current block has computed.
  SmallVector<LaneValues> Fixed, Local;
  Function &Into;
  BasicBlock *Done, *GiveUp;
  IRBuilder<> B;
  DenseMap<std::tuple<const Value *, unsigned, unsigned>, AllocaInst *>
      Variables;
  SmallVector<AllocaInst *> ToPromote;
  DenseMap<BasicBlock *, BasicBlock *> Together;
  SmallVector<BasicBlock *> Pending;
  /// The region in which lanes now take turns.
  const Lanes::Region *Current = nullptr;
};
} // namespace

BasicBlock *Lockstep::together(BasicBlock *BB) {
  BasicBlock *&Copy = Together[BB];
  if (!Copy) {
    Copy = newBlock();
    Pending.push_back(BB);
  }
  return Copy;
}

AllocaInst *Lockstep::variable(const Instruction &I, unsigned Lane,
                               bool IsIncoming) {
  AllocaInst *&Slot = Variables[{&I, Lane, IsIncoming}];
  if (!Slot)
    ToPromote.push_back(Slot = IRBuilder<>(&Into.front(), Into.front().begin())
                                   .CreateAlloca(I.getType()));
  return Slot;
}

Value *Lockstep::read(Value *V, unsigned Lane, Turn Alone) {
  if (Value *Known = Fixed[Lane].lookup(V))
    return Known;
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return V;
  if (!Analysis.differs(I) &&
      !(Alone && Current->Blocks.contains(I->getParent())))
    Lane = 0;
  Value *Known = Local[Lane].lookup(I);
  return Known ? Known : B.CreateLoad(I->getType(), variable(*I, Lane));
}

Instruction *Lockstep::copy(Instruction &I, unsigned Lane, Turn Alone) {
  Instruction *Copy = I.clone();
  for (Use &U : Copy->operands())
    U = read(U, Lane, Alone);
  // A scope holds within one thread.
  for (unsigned Kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                        LLVMContext::MD_DIAssignID})
    Copy->setMetadata(Kind, nullptr);
  Copy->insertInto(B.GetInsertBlock(), B.GetInsertPoint());
  return Copy;
}

void Lockstep::copyWork(BasicBlock &BB, Turn Alone) {
  // In lockstep, what is the same is computed once. A lane may need it for a
  // turn.
  auto Store = [&](Instruction &I, unsigned Lane, Value *V, bool IsIncoming) {
    bool IsForAll = !Alone && !Analysis.differs(&I);
    for (unsigned Each :
         IsForAll ? seq<unsigned>(Fixed.size()) : seq(Lane, Lane + 1))
      B.CreateStore(V, variable(I, Each, IsIncoming));
  };
  for_each(Local, [](LaneValues &Values) { Values.clear(); });
  for (Instruction &I : drop_end(BB)) {
    if (Fixed.front().contains(&I) || isa<NoAliasScopeDeclInst>(I))
      continue;
    for (unsigned Lane : lanesFor(&I, Alone)) {
      Value *V = Local[Lane][&I] =
          isa<PHINode>(I) ? B.CreateLoad(I.getType(),
                                         variable(I, Lane, /*IsIncoming=*/true))
                          : copy(I, Lane, Alone);
      if (any_of(I.users(), [&](User *U) {
            return cast<Instruction>(U)->getParent() != &BB ||
                   isa<PHINode>(U) || U == BB.getTerminator();
          }))
        Store(I, Lane, V, /*IsIncoming=*/false);
    }
  }
  for (BasicBlock *Next : successors(&BB))
    for (PHINode &Phi : Next->phis())
      for (unsigned Lane : lanesFor(&Phi, Alone))
        Store(Phi, Lane, read(Phi.getIncomingValueForBlock(&BB), Lane, Alone),
              /*IsIncoming=*/true);
}

void Lockstep::copyBranch(Instruction &Branch, Turn Alone, Targets TargetOf) {
  Instruction *Copy = copy(Branch, Alone.value_or(0), Alone);
  for (unsigned Index : seq(Copy->getNumSuccessors()))
    Copy->setSuccessor(Index, TargetOf(Branch.getSuccessor(Index)));
}

void Lockstep::takeTurns(BasicBlock &BB, const Lanes::Region &R) {
  Current = &R;
  for (unsigned Lane : seq<unsigned>(Fixed.size())) {
    DenseMap<BasicBlock *, BasicBlock *> Own;
    for (BasicBlock *Each : R.Blocks)
      Own[Each] = newBlock();
    Own[R.Join] = newBlock();
    auto TargetOf = [&](BasicBlock *To) { return Own.lookup(To); };
    for_each(Local, [](LaneValues &Values) { Values.clear(); });
    copyBranch(*BB.getTerminator(), Lane, TargetOf);
    for (BasicBlock *Each : R.Blocks) {
      B.SetInsertPoint(Own[Each]);
      copyWork(*Each, Lane);
      copyBranch(*Each->getTerminator(), Lane, TargetOf);
    }
    B.SetInsertPoint(Own[R.Join]);
  }
  B.CreateBr(together(R.Join));
}

void Lockstep::finishTogether(BasicBlock &BB) {
  Instruction &Last = *BB.getTerminator();
  if (isa<ReturnInst>(Last)) {
    B.CreateBr(Done);
    return;
  }
  if (const Lanes::Region *R = Analysis.turnsAfter(&BB))
    return takeTurns(BB, *R);
  auto TargetOf = [&](BasicBlock *To) { return together(To); };
  if (!Analysis.differs(&Last) || Last.getNumSuccessors() < 2)
    return copyBranch(Last, std::nullopt, TargetOf);

  SmallVector<Value *> Conditions;
  for (unsigned Lane : seq<unsigned>(Fixed.size()))
    Conditions.push_back(read(Last.getOperand(0), Lane, std::nullopt));
  BasicBlock *Next = newBlock();
  if (isa<BranchInst>(Last)) {
    B.CreateCondBr(B.CreateAnd(Conditions), together(Last.getSuccessor(0)),
                   Next);
    B.SetInsertPoint(Next);
    B.CreateCondBr(B.CreateOr(Conditions), GiveUp,
                   together(Last.getSuccessor(1)));
    return;
  }
  for (Value *&Other : drop_begin(Conditions))
    Other = B.CreateICmpEQ(Other, Conditions.front());
  B.CreateCondBr(B.CreateAnd(ArrayRef(Conditions).drop_front()), Next, GiveUp);
  B.SetInsertPoint(Next);
  copyBranch(Last, std::nullopt, TargetOf);
}

void Lockstep::build(Function &Kernel) {
  for (Instruction &Alloca :
       make_filter_range(Kernel.front(), IsaPred<AllocaInst>))
    for (LaneValues &Values : Fixed)
      Values[&Alloca] = IRBuilder<>(&Into.front(), Into.front().begin())
                            .Insert(Alloca.clone());
  B.CreateBr(together(&Kernel.front()));
  while (!Pending.empty()) {
    BasicBlock *BB = Pending.pop_back_val();
    B.SetInsertPoint(Together[BB]);
    copyWork(*BB, std::nullopt);
    finishTogether(*BB);
  }
  DominatorTree Tree(Into);
  PromoteMemToReg(ToPromote, Tree);
}

void nvvmify::buildLockstep(Function &Kernel, const Lanes &Analysis,
                            ArrayRef<LaneValues> Given, BasicBlock *Start,
                            BasicBlock *Done, BasicBlock *GiveUp) {
  Lockstep(Analysis, Given, Start, Done, GiveUp).build(Kernel);
}
