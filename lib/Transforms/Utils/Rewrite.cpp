//===- Rewrite.cpp - Replacing instructions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::rewrite(Module &M, Rewriter Rewrite) {
  SmallVector<WeakVH, 0> Built;
  IRBuilder<TargetFolder, IRBuilderCallbackInserter> B(
      M.getContext(), TargetFolder(M.getDataLayout()),
      IRBuilderCallbackInserter([&](Instruction *I) { Built.push_back(I); }));
  auto Offer = [&](Instruction &I) {
    B.SetInsertPoint(&I);
    B.setFastMathFlags(isa<FPMathOperator>(I) ? I.getFastMathFlags()
                                              : FastMathFlags());
    Value *Replacement = Rewrite(I, B);
    if (!Replacement)
      return;
    if (!I.getType()->isVoidTy()) {
      if (isa<Instruction>(Replacement) && !Replacement->hasName())
        Replacement->takeName(&I);
      I.replaceAllUsesWith(Replacement);
    }
    I.eraseFromParent();
  };

  // A rewrite may split its block, so note the block's instructions and the
  // next block first.
  SmallVector<Instruction *, 0> Original;
  for (Function &F : M)
    for (BasicBlock &BB : make_early_inc_range(F)) {
      Original.clear();
      for (Instruction &I : BB)
        Original.push_back(&I);
      for (Instruction *I : Original) {
        Offer(*I);
        for (size_t Next = 0; Next < Built.size();)
          if (auto *New = cast_or_null<Instruction>(Built[Next++]))
            Offer(*New);
        Built.clear();
      }
    }
}

Value *nvvmify::nothing(Instruction &I) {
  Type *T = I.getType();
  if (T->isTokenTy())
    return ConstantTokenNone::get(I.getContext());
  return PoisonValue::get(T->isVoidTy() ? Type::getInt1Ty(I.getContext()) : T);
}

Intrinsic::ID nvvmify::intrinsicOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

SmallVector<Value *> nvvmify::argumentsOf(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return to_vector_of<Value *>(Call ? Call->args() : I.operands());
}

Value *nvvmify::rebuild(IRBuilderBase &B, Instruction &I, Type *Result,
                        ArrayRef<Value *> Arguments) {
  if (Intrinsic::ID ID = intrinsicOf(I))
    return B.CreateIntrinsic(Result, ID, Arguments);
  Instruction *Copy = I.clone();
  Copy->mutateType(Result);
  for (auto [Operand, Argument] : zip(Copy->operands(), Arguments))
    Operand = Argument;
  return B.Insert(Copy);
}

Value *nvvmify::elementOf(IRBuilderBase &B, Value *Vector, unsigned Index) {
  Value *Known = findScalarElement(Vector, Index);
  return Known ? Known : B.CreateExtractElement(Vector, Index);
}

SmallVector<Value *> nvvmify::elementsOf(IRBuilderBase &B, Value *Vector) {
  SmallVector<Value *> Elements(
      cast<FixedVectorType>(Vector->getType())->getNumElements());
  // Insertions may go over the same lanes any number of times.
  for (size_t Left = Elements.size(); Left; --Left) {
    auto *Insert = dyn_cast<InsertElementInst>(Vector);
    auto *Lane =
        Insert ? dyn_cast<ConstantInt>(Insert->getOperand(2)) : nullptr;
    if (!Lane || Lane->getValue().uge(Elements.size()))
      break;
    if (Value *&Element = Elements[Lane->getZExtValue()]; !Element)
      Element = Insert->getOperand(1);
    Vector = Insert->getOperand(0);
  }
  for (auto [Lane, Element] : enumerate(Elements))
    if (!Element)
      Element = elementOf(B, Vector, Lane);
  return Elements;
}

SmallVector<Type *> nvvmify::membersOf(Type *Aggregate) {
  if (auto *Array = dyn_cast<ArrayType>(Aggregate))
    return SmallVector<Type *>(Array->getNumElements(),
                               Array->getElementType());
  return to_vector(Aggregate->subtypes());
}

Value *nvvmify::splitElementwise(IRBuilderBase &B, Instruction &I,
                                 unsigned Width) {
  // Some intrinsics return a struct of vectors.
  auto *Struct = dyn_cast<StructType>(I.getType());
  SmallVector<Type *> Types =
      Struct ? membersOf(Struct) : SmallVector<Type *>{I.getType()};
  SmallVector<Value *> Results;
  for (Type *T : Types)
    Results.push_back(PoisonValue::get(T));

  unsigned Length = cast<FixedVectorType>(Types.front())->getNumElements();
  SmallVector<SmallVector<Value *>> Elements;
  for (Value *V : argumentsOf(I))
    Elements.push_back(Width == 1 && V->getType()->isVectorTy()
                           ? elementsOf(B, V)
                           : SmallVector<Value *>());
  for (unsigned First = 0; First < Length; First += Width) {
    unsigned Count = std::min(Width, Length - First);
    auto PieceType = [&](Type *T) -> Type * {
      T = T->getScalarType();
      return Count == 1 ? T : FixedVectorType::get(T, Count);
    };
    SmallVector<Value *> Arguments = argumentsOf(I);
    for (auto [V, Lanes] : zip(Arguments, Elements))
      if (!Lanes.empty())
        V = Lanes[First];
      else if (V->getType()->isVectorTy())
        V = Count == 1 ? elementOf(B, V, First)
                       : B.CreateShuffleVector(
                             V, createSequentialMask(First, Count, 0));

    SmallVector<Type *> Pieces = map_to_vector(Types, PieceType);
    Value *Piece = rebuild(
        B, I, Struct ? StructType::get(B.getContext(), Pieces) : Pieces.front(),
        Arguments);
    for (auto [Index, Result] : enumerate(Results)) {
      Value *Part = Struct ? B.CreateExtractValue(Piece, Index) : Piece;
      for (unsigned Lane = 0; Lane < Count; ++Lane)
        Result = B.CreateInsertElement(
            Result, Count == 1 ? Part : B.CreateExtractElement(Part, Lane),
            First + Lane);
    }
  }
  if (!Struct)
    return Results.front();
  Value *Whole = PoisonValue::get(Struct);
  for (auto [Index, Result] : enumerate(Results))
    Whole = B.CreateInsertValue(Whole, Result, Index);
  return Whole;
}

void nvvmify::expandConstants(Module &M,
                              function_ref<bool(const ConstantExpr &)> Needs) {
  // Constants belong to the context, so other modules may be among their users.
  // Hence one function at a time, each with only its own constants.
  for (Function &F : M) {
    SmallSetVector<Constant *, 16> Seen;
    auto VisitOperands = [&](User &U) {
      for (Value *Operand : U.operands())
        if (isa<ConstantExpr, ConstantAggregate>(Operand))
          Seen.insert(cast<Constant>(Operand));
    };
    for_each(instructions(F), VisitOperands);
    SmallVector<Constant *> Wanted;
    for (size_t Next = 0; Next < Seen.size();) {
      Constant *C = Seen[Next++];
      VisitOperands(*C);
      if (auto *CE = dyn_cast<ConstantExpr>(C); CE && Needs(*CE))
        Wanted.push_back(C);
    }
    if (!Wanted.empty())
      convertUsersOfConstantsToInstructions(
          Wanted, &F, /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);
  }
}

BasicBlock *nvvmify::splitOffHead(Instruction &I, const Twine &TailName) {
  BasicBlock *Tail = I.getParent();
  BasicBlock *Head = Tail->splitBasicBlockBefore(&I);
  Head->takeName(Tail);
  Tail->setName(TailName);
  return Head;
}

std::pair<Instruction *, Instruction *>
nvvmify::branchBefore(Instruction &I, Value *Condition) {
  BasicBlock *After = I.getParent(), *Before = splitOffHead(I, "");
  Before->getTerminator()->eraseFromParent();
  IRBuilder<> B(&I);
  auto Arm = [&] {
    B.SetInsertPoint(
        BasicBlock::Create(I.getContext(), "", After->getParent(), After));
    return B.CreateBr(After);
  };
  Instruction *Then = Arm(), *Else = Arm();
  B.SetInsertPoint(Before);
  B.CreateCondBr(Condition, Then->getParent(), Else->getParent());
  return {Then, Else};
}

void nvvmify::buildLoop(IRBuilderBase &B, Value *First, Value *End, Value *Step,
                        function_ref<void(Value *)> Body) {
  DebugLoc Location = B.getCurrentDebugLocation();
  BasicBlock *After = B.GetInsertBlock();
  BasicBlock *Before = splitOffHead(*B.GetInsertPoint(), "loop.end");
  BasicBlock *Loop =
      BasicBlock::Create(B.getContext(), "loop", After->getParent(), After);
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  B.CreateCondBr(B.CreateICmpULT(First, End), Loop, After);

  B.SetInsertPoint(Loop);
  PHINode *Index = B.CreatePHI(First->getType(), 2);
  Body(Index);
  Value *Next = B.CreateAdd(Index, Step);
  B.CreateCondBr(B.CreateICmpULT(Next, End), Loop, After);
  Index->addIncoming(First, Before);
  Index->addIncoming(Next, Loop);
  B.SetInsertPoint(After->begin());
  B.SetCurrentDebugLocation(Location);
}

Value *nvvmify::buildIf(IRBuilderBase &B, Value *Condition,
                        function_ref<Value *()> Then, Value *Otherwise) {
  if (isa<ConstantInt, UndefValue>(Condition))
    return Condition == B.getTrue() ? Then() : Otherwise;
  DebugLoc Location = B.getCurrentDebugLocation();
  Instruction &Next = *B.GetInsertPoint();
  BasicBlock *After = Next.getParent(), *Before = splitOffHead(Next, "if.end");
  BasicBlock *Taken =
      BasicBlock::Create(B.getContext(), "if.then", After->getParent(), After);
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  B.CreateCondBr(Condition, Taken, After);
  B.SetInsertPoint(Taken);
  Value *Result = Then();
  B.CreateBr(After);

  B.SetInsertPoint(&Next);
  B.SetCurrentDebugLocation(Location);
  if (!Otherwise)
    return nullptr;
  PHINode *Merged = B.CreatePHI(Otherwise->getType(), 2);
  Merged->addIncoming(Result, Taken);
  Merged->addIncoming(Otherwise, Before);
  return Merged;
}

Value *nvvmify::callLibdevice(IRBuilderBase &B, const Twine &Name, Type *Result,
                              ArrayRef<Value *> Arguments) {
  // clang links in its own copies, whose signatures it may have changed.
  Module &M = *B.GetInsertBlock()->getModule();
  if (GlobalValue *Copy = M.getNamedValue(Name.str());
      Copy && Copy->hasLocalLinkage())
    Copy->setName(Name + "_copy");
  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  return B.CreateCall(M.getOrInsertFunction(
                          Name.str(), FunctionType::get(Result, Types, false)),
                      Arguments);
}

AllocaInst *nvvmify::temporary(IRBuilderBase &B, Type *T) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin())
      .CreateAlloca(T, /*AddrSpace=*/0, nullptr);
}

std::string nvvmify::typeName(const Type *T) {
  std::string Text;
  raw_string_ostream OS(Text);
  T->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}
