//===- LowerHalfCasts.cpp - Casts of half vectors -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unoptimized, the legacy reader can't select a bitcast to or from a vector of
// half, unless it folds into a load or a store. So these go element by element,
// through i16. It makes such a bitcast itself from a pair of constants, so it
// must see none.
//
//===----------------------------------------------------------------------===//

#include "Support/OptionTable.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool isHalfVector(const Type *T) {
  return isa<FixedVectorType>(T) && T->getScalarType()->isHalfTy();
}

static Value *castElements(IRBuilderBase &B, Value *V, Type *Element) {
  auto *T = cast<FixedVectorType>(V->getType());
  Value *Result = PoisonValue::get(T->getWithNewType(Element));
  for (unsigned Lane : seq(T->getNumElements()))
    Result = B.CreateInsertElement(
        Result, B.CreateBitCast(elementOf(B, V, Lane), Element), Lane);
  return Result;
}

static bool holdsHalfVector(const Type *T) {
  return isHalfVector(T) || any_of(T->subtypes(), holdsHalfVector);
}

static void hideConstants(Function &F) {
  IRBuilder<> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  DenseMap<Value *, Value *> Hidden;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (isa<Constant>(Operand) && !isa<UndefValue>(Operand) &&
          holdsHalfVector(Operand->getType())) {
        Value *&Copy = Hidden[Operand];
        if (!Copy)
          Copy = opaque(B, Operand);
        Operand = Copy;
      }
}

void nvvmify::lowerHalfCasts(Module &M, Context &Ctx) {
  if (optLevel(Ctx.Opts) > 0)
    return;
  for (Function &F : M)
    if (!F.isDeclaration())
      hideConstants(F);
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    if (isa<InsertElementInst>(I) && isHalfVector(I.getType()) &&
        !isOpaque(I.getOperand(1)))
      I.setOperand(1, opaque(B, I.getOperand(1)));
    if (!isa<BitCastInst>(I))
      return nullptr;
    Value *V = I.getOperand(0);
    Type *To = I.getType();
    if (isHalfVector(V->getType()))
      return B.CreateBitCast(castElements(B, V, B.getInt16Ty()), To);
    if (isHalfVector(To))
      return castElements(
          B, B.CreateBitCast(V, To->getWithNewType(B.getInt16Ty())),
          B.getHalfTy());
    return nullptr;
  });
}
