//===- RouteVectorCasts.cpp - Casts between odd vectors -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22's constant folder gives wrong bits for a cast between two vectors
// when neither element's width divides the other's, as from <8 x i13> to
// <13 x i8>. By way of one integer it is right.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool regroupsUnevenly(const Operator &Cast) {
  if (Cast.getOpcode() != Instruction::BitCast)
    return false;
  Type *From = Cast.getOperand(0)->getType(), *To = Cast.getType();
  if (!isa<FixedVectorType>(From) || !isa<FixedVectorType>(To) ||
      To->isPtrOrPtrVectorTy())
    return false;
  unsigned A = From->getScalarSizeInBits(), B = To->getScalarSizeInBits();
  return A % B != 0 && B % A != 0;
}

void nvvmify::routeVectorCasts(Module &M, Context &) {
  expandConstants(M, [](const ConstantExpr &CE) {
    return regroupsUnevenly(cast<Operator>(CE));
  });
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    if (!regroupsUnevenly(cast<Operator>(I)))
      return nullptr;
    // The builder would merge the two casts of a constant again.
    Value *Bits = B.Insert(new BitCastInst(
        I.getOperand(0), B.getIntNTy(I.getType()->getPrimitiveSizeInBits())));
    return B.CreateBitCast(Bits, I.getType());
  });
}
