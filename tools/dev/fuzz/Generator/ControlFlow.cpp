//===- ControlFlow.cpp - Branches and loops -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

/// Fills the successors of \p Branch, and merges a value from each.
static void emitArms(Emitter &E, Instruction *Branch, BasicBlock *Join) {
  Type *T = E.anyType(1);
  E.SetInsertPoint(Branch);
  Value *Direct = E.operand(T);
  E.SetInsertPoint(Join);
  PHINode *Merged = E.CreatePHI(T, Branch->getNumSuccessors());
  for (BasicBlock *Arm : successors(Branch)) {
    if (Arm == Join)
      Merged->addIncoming(Direct, Branch->getParent());
    else if (Arm->empty())
      E.scope([&] {
        E.SetInsertPoint(Arm);
        E.statements();
        Value *V = E.operand(T);
        Merged->addIncoming(V, E.GetInsertBlock());
        E.CreateBr(Join);
      });
  }
  E.SetInsertPoint(Join);
  E.define(Merged);
}

static void emitIf(Emitter &E) {
  Value *Condition = E.operand(E.getInt1Ty());
  BasicBlock *Then = E.block(), *Join = E.block();
  emitArms(E, E.CreateCondBr(Condition, Then, E.oneIn(3) ? Join : E.block()),
           Join);
}

static void emitSwitch(Emitter &E) {
  IntegerType *T = E.integerType();
  SmallVector<Constant *> Labels(6);
  for (Constant *&Label : Labels)
    Label = E.constant(T);
  Value *Table =
      E.table(ConstantArray::get(ArrayType::get(T, Labels.size()), Labels));
  Value *Key = E.CreateLoad(T, E.CreateGEP(T, Table, E.index(Labels.size())));

  BasicBlock *Join = E.block();
  SmallVector<BasicBlock *> Targets = {Join};
  auto Target = [&] {
    return E.oneIn(2) ? Targets[E.below(Targets.size())]
                      : Targets.emplace_back(E.block());
  };
  SwitchInst *Switch = E.CreateSwitch(Key, Target());
  for (Constant *Label : drop_end(Labels))
    if (Switch->findCaseValue(cast<ConstantInt>(Label)) ==
        Switch->case_default())
      Switch->addCase(cast<ConstantInt>(Label), Target());
  emitArms(E, Switch, Join);
}

/// Two values go round the loop and trade places, as phis must all at once.
static void emitLoop(Emitter &E) {
  Type *T = E.anyType(1),
       *Counter = E.getIntNTy(E.pick({3, 8, 32, 32, 64, 70}));
  Value *Last = E.oneIn(3) ? E.getInt32(E.below(4)) : E.index(4);
  Last = E.CreateZExtOrTrunc(Last, Counter);
  Value *Starts[] = {ConstantInt::get(Counter, 0), E.operand(T), E.operand(T)};
  BasicBlock *Before = E.GetInsertBlock(), *Header = E.block();
  E.CreateBr(Header);
  E.SetInsertPoint(Header);
  SmallVector<PHINode *> Phis;
  for (Value *Start : Starts)
    Phis.emplace_back(E.CreatePHI(Start->getType(), 2))
        ->addIncoming(Start, Before);

  E.define(Phis[1]);
  E.statements();
  Value *Nexts[] = {E.CreateNUWAdd(Phis[0], ConstantInt::get(Counter, 1)),
                    Phis[2], E.oneIn(2) ? Phis[1] : E.operand(T)};
  if (T->isIntOrIntVectorTy())
    Nexts[2] = E.CreateAdd(Nexts[2], Phis[1]);
  for (auto [Phi, Next] : zip_equal(Phis, Nexts))
    Phi->addIncoming(Next, E.GetInsertBlock());
  BasicBlock *After = E.block();
  E.CreateCondBr(E.CreateICmpEQ(Phis[0], Last), After, Header);
  E.SetInsertPoint(After);
  E.define(Phis[2]);
}

void fuzz::emitControlFlow(Emitter &E) {
  E.pick({emitIf, emitSwitch, emitLoop})(E);
}
