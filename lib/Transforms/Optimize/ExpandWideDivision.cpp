//===- ExpandWideDivision.cpp - Divide 128 bits by 64 ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM divides 128-bit integers in a loop. Nearly always the divisor fits in
// 64 bits, as in a modular product, and then two multiplications by its
// reciprocal do:
//
//   %wide = zext i64 %d to i128
//   %r = urem i128 %n, %wide
//
// becomes
//
//   %v = ...                  ; the reciprocal of %d
//   %r1 = ...                 ; the high word of %n modulo %d, using %v
//   %r = ...                  ; %r1 and the low word modulo %d, using %v
//
// The expansion has no branch, so libNVVM hoists the reciprocal out of loops,
// folds it for a constant, and shares it between operations.
//
// The method is from N. Moller and T. Granlund, "Improved division by invariant
// integers", IEEE Transactions on Computers 60 (2011), algorithms 2 and 4.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Division.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace nvvmify;

static Value *joinWords(IRBuilderBase &B, Value *High, Value *Low) {
  High = B.CreateShl(B.CreateZExt(High, B.getInt128Ty()), 64);
  return B.CreateOr(High, B.CreateZExt(Low, B.getInt128Ty()));
}

/// (2^128 - 1) / D - 2^64, for a \p D whose top bit is set. Each of Newton's
/// steps doubles the number of right bits.
static Value *reciprocal(IRBuilderBase &B, Value *D) {
  // Eleven bits come from floats. The half keeps the quotient so far from any
  // integer that an approximate division rounds down to the right one.
  Value *Top = B.CreateTrunc(B.CreateLShr(D, 55), B.getInt32Ty());
  FastMathFlags Approximate;
  Approximate.setApproxFunc();
  Value *Guess = B.CreateFDivFMF(
      ConstantFP::get(B.getFloatTy(), (1 << 19) - 3 * (1 << 8) + 0.5),
      B.CreateUIToFP(Top, B.getFloatTy()), Approximate);
  Value *V =
      B.CreateZExt(B.CreateFPToUI(Guess, B.getInt32Ty()), B.getInt64Ty());

  Value *D40 = B.CreateAdd(B.CreateLShr(D, 24), B.getInt64(1));
  Value *Step = B.CreateLShr(B.CreateMul(B.CreateMul(V, V), D40), 40);
  V = B.CreateAdd(B.CreateShl(V, 11), B.CreateNot(Step));

  Value *Error = B.CreateSub(B.getInt64(1ULL << 60), B.CreateMul(V, D40));
  Step = B.CreateLShr(B.CreateMul(V, Error), 47);
  V = B.CreateAdd(B.CreateShl(V, 13), Step);

  Value *Odd = B.CreateAnd(D, 1);
  Value *D63 = B.CreateAdd(B.CreateLShr(D, 1), Odd);
  Error = B.CreateMul(B.CreateLShr(V, 1), Odd);
  Error = B.CreateSub(Error, B.CreateMul(V, D63));
  Step = B.CreateLShr(highHalf(B, wideProduct(B, V, Error)), 1);
  V = B.CreateAdd(B.CreateShl(V, 31), Step);

  Value *Product = wideProduct(B, V, D);
  return B.CreateSub(V, highHalf(B, B.CreateAdd(Product, joinWords(B, D, D))));
}

/// Divides two words by \p D, which is above \p High and has reciprocal \p V.
static Division divideWords(IRBuilderBase &B, Value *High, Value *Low, Value *D,
                            Value *V) {
  Value *Product = wideProduct(B, V, High);
  Value *Estimate = B.CreateAdd(Product, joinWords(B, High, Low));
  Value *Q = B.CreateAdd(highHalf(B, Estimate), B.getInt64(1));
  Value *R = B.CreateSub(Low, B.CreateMul(Q, D));
  Value *TooHigh = B.CreateICmpUGT(R, B.CreateTrunc(Estimate, B.getInt64Ty()));
  Q = B.CreateSub(Q, B.CreateZExt(TooHigh, B.getInt64Ty()));
  R = B.CreateSelect(TooHigh, B.CreateAdd(R, D), R);
  return roundUpOnce(B, {Q, R}, D);
}

static Division divide(IRBuilderBase &B, Value *N, Value *D) {
  Value *Shift = B.CreateBinaryIntrinsic(Intrinsic::ctlz, D, B.getFalse());
  D = B.CreateShl(D, Shift);
  Value *V = reciprocal(B, D);

  // libNVVM's funnel shift tests for zero, and it would copy a loop for that.
  Value *Rest = B.CreateXor(Shift, 63);
  auto ShiftedOut = [&](Value *Word) {
    return B.CreateLShr(B.CreateLShr(Word, 1), Rest);
  };
  Value *High = highHalf(B, N), *Low = B.CreateTrunc(N, B.getInt64Ty());
  Value *Top = ShiftedOut(High), *Carried = ShiftedOut(Low);
  Value *Middle = B.CreateOr(B.CreateShl(High, Shift), Carried);
  Division First = divideWords(B, Top, Middle, D, V);
  Division Second =
      divideWords(B, First.Remainder, B.CreateShl(Low, Shift), D, V);
  return {joinWords(B, First.Quotient, Second.Quotient),
          B.CreateZExt(B.CreateLShr(Second.Remainder, Shift), N->getType())};
}

static Value *expand(Instruction &I, IRBuilderBase &B) {
  if (!I.isIntDivRem() || !I.getType()->isIntegerTy(128))
    return nullptr;
  bool IsSigned = isSignedDivision(I);
  auto FitsWord = [&](Value *V) {
    const DataLayout &DL = I.getDataLayout();
    return computeKnownBits(V, DL).countMaxActiveBits() <= 64 ||
           (IsSigned && ComputeMaxSignificantBits(V, DL) <= 64);
  };
  Value *N = I.getOperand(0), *D = I.getOperand(1);
  // libNVVM has better for a narrow dividend, and for a shift.
  if (!FitsWord(D) || FitsWord(N) ||
      isKnownToBeAPowerOfTwo(D, I.getDataLayout(), /*OrZero=*/true))
    return nullptr;

  if (!isGuaranteedNotToBeUndef(N))
    N = B.CreateFreeze(N);
  Value *Word = B.CreateTrunc(IsSigned ? magnitude(B, D) : D, B.getInt64Ty());
  Division Result = divide(B, IsSigned ? magnitude(B, N) : N, Word);
  return (IsSigned ? restoreSigns(B, Result, N, D) : Result).resultOf(I);
}

/// libNVVM takes the expansion for small, and would unroll its loop. That only
/// takes time to compile.
static void keepLoopsRolled(Function &F, ArrayRef<BasicBlock *> Blocks) {
  DominatorTree DT(F);
  LoopInfo LI(DT);
  LLVMContext &C = F.getContext();
  StringRef NoRuntimeUnroll = "llvm.loop.unroll.runtime.disable";
  for (BasicBlock *BB : Blocks)
    if (Loop *L = LI.getLoopFor(BB); L && !hasUnrollTransformation(L) &&
                                     !findOptionMDForLoop(L, NoRuntimeUnroll))
      L->setLoopID(makePostTransformationMetadata(
          C, L->getLoopID(), {},
          {MDNode::get(C, MDString::get(C, NoRuntimeUnroll))}));
}

void nvvmify::expandWideDivision(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  MapVector<Function *, SmallVector<BasicBlock *>> Expanded;
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    Value *Result = expand(I, B);
    if (Result)
      Expanded[I.getFunction()].push_back(I.getParent());
    return Result;
  });
  for (auto &[F, Blocks] : Expanded)
    keepLoopsRolled(*F, Blocks);
}
