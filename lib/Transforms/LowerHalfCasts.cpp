//===- LowerHalfCasts.cpp - Casts of half vectors -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unoptimized, the legacy reader of CUDA 12.2 to 13.2 can't select a bitcast of
// a vector of half that was put together from elements, nor one to such a
// vector that it must take apart. So they go element by element, through i16.
//
//===----------------------------------------------------------------------===//

#include "Support/OptionTable.h"
#include "Transforms/Passes.h"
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

void nvvmify::lowerHalfCasts(Module &M, Context &Ctx) {
  if (optLevel(Ctx.Opts) > 0)
    return;
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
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
