//===- Division.cpp - Pieces of an integer division ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/Division.h"

using namespace llvm;
using namespace nvvmify;

Value *Division::resultOf(const Instruction &I) const {
  return is_contained({Instruction::UDiv, Instruction::SDiv}, I.getOpcode())
             ? Quotient
             : Remainder;
}

bool nvvmify::isSignedDivision(const Instruction &I) {
  return is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
}

Value *nvvmify::wideProduct(IRBuilderBase &B, Value *X, Value *Y) {
  Type *Wide = X->getType()->getExtendedType();
  X = B.CreateZExt(X, Wide);
  return B.CreateNUWMul(X, B.CreateZExt(Y, Wide));
}

Value *nvvmify::highHalf(IRBuilderBase &B, Value *V) {
  unsigned Half = V->getType()->getIntegerBitWidth() / 2;
  return B.CreateTrunc(B.CreateLShr(V, Half), B.getIntNTy(Half));
}

static Value *negateIfNegative(IRBuilderBase &B, Value *V, Value *Sign) {
  Value *Negated = B.CreateNeg(V);
  return B.CreateSelect(B.CreateIsNeg(Sign), Negated, V);
}

Value *nvvmify::magnitude(IRBuilderBase &B, Value *V) {
  return negateIfNegative(B, V, V);
}

Division nvvmify::roundUpOnce(IRBuilderBase &B, Division Low, Value *D) {
  auto [Q, R] = Low;
  Value *TooLow = B.CreateICmpUGE(R, D);
  Value *Less = B.CreateSub(R, D);
  // A subtraction that wraps gives more than R. Only 32 bits have a minimum.
  return {B.CreateAdd(Q, B.CreateZExt(TooLow, Q->getType())),
          R->getType()->isIntegerTy(32)
              ? B.CreateBinaryIntrinsic(Intrinsic::umin, R, Less)
              : B.CreateSelect(TooLow, Less, R)};
}

Division nvvmify::restoreSigns(IRBuilderBase &B, Division Unsigned, Value *N,
                               Value *D) {
  return {negateIfNegative(B, Unsigned.Quotient, B.CreateXor(N, D)),
          negateIfNegative(B, Unsigned.Remainder, N)};
}
