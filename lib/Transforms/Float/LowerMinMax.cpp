//===- LowerMinMax.cpp - Floating-point minimum and maximum ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM has three kinds of minimum, and of maximum:
//
//   Kind         Given one NaN, it returns   -0 is below +0
//   minnum       the other operand           not promised
//   minimumnum   the other operand           yes
//   minimum      the NaN                     yes
//
// libNVVM has only the first, on float and double. From sm_80 on, PTX has an
// instruction for nearly all of the rest, and before that they are built from
// minnum. For sm_80,
//
//   %r = call float @llvm.minimum.f32(float %x, float %y)
//
// becomes
//
//   %r = call float asm "min.NaN.f32 $0, $1, $2;", "=f,f,f"(%x, %y)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Value *lowerMinOrMax(Instruction &I, IRBuilderBase &B, unsigned SM) {
  Intrinsic::ID ID = intrinsicOf(I);
  bool IsMin = is_contained(
      {Intrinsic::minnum, Intrinsic::minimum, Intrinsic::minimumnum}, ID);
  bool IsMax = is_contained(
      {Intrinsic::maxnum, Intrinsic::maximum, Intrinsic::maximumnum}, ID);
  Type *T = I.getType();
  if (!(IsMin || IsMax) || !isGPUFloat(T) || T->isScalableTy() ||
      isNativeIntrinsic(cast<CallInst>(I)))
    return nullptr;
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  bool KeepsNaN =
      (ID == Intrinsic::minimum || ID == Intrinsic::maximum) && !I.hasNoNaNs();
  bool IsSmall = T->getScalarType()->is16bitFPTy();
  bool OrdersZeros = ID != Intrinsic::minnum && ID != Intrinsic::maxnum &&
                     !I.hasNoSignedZeros();

  bool IsPair = IsSmall && T->getPrimitiveSizeInBits() == 32;
  if (T->isVectorTy() && !(IsPair && SM >= 80))
    return splitElementwise(B, I);
  if (SM >= 80 && (IsSmall || KeepsNaN || OrdersZeros) &&
      !(KeepsNaN && T->isDoubleTy())) {
    bool Flushes = T->isFloatTy() && flushesFloats(*I.getFunction());
    return inlinePTX(B,
                     Twine(IsMin ? "min" : "max") + (Flushes ? ".ftz" : "") +
                         (KeepsNaN ? ".NaN." : ".") + ptxFloatType(T) +
                         " $0, $1, $2;",
                     T, {X, Y});
  }
  if (IsSmall) {
    X = B.CreateFPExt(X, B.getFloatTy());
    return B.CreateFPTrunc(
        rebuild(B, I, B.getFloatTy(), {X, B.CreateFPExt(Y, B.getFloatTy())}),
        T);
  }

  Value *Result = B.CreateBinaryIntrinsic(
      IsMin ? Intrinsic::minnum : Intrinsic::maxnum, X, Y);
  if (OrdersZeros) {
    // Equal operands differ in their sign bits at most.
    Value *BitsX = bitsOfFloat(B, X), *BitsY = bitsOfFloat(B, Y);
    Value *Merged = B.CreateBitCast(
        IsMin ? B.CreateOr(BitsX, BitsY) : B.CreateAnd(BitsX, BitsY), T);
    Result = B.CreateSelect(B.CreateFCmpOEQ(X, Y), Merged, Result);
  }
  return KeepsNaN ? B.CreateSelect(B.CreateFCmpUNO(X, Y),
                                   ConstantFP::getQNaN(T), Result)
                  : Result;
}

void nvvmify::lowerMinMax(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return lowerMinOrMax(I, B, Ctx.Target.number());
  });
}
