//===- LowerIntegers.cpp - Integer intrinsics and wide division -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM has the basic operators at any width, and division up to 64 bits and
// at 128. All else is built from those, in the forms that its optimizer
// recognizes:
//
//   %r = call i32 @llvm.smax.i32(i32 %x, i32 %y)
//
// becomes
//
//   %greater = icmp sgt i32 %x, %y
//   %r = select i1 %greater, i32 %x, i32 %y
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Division.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace nvvmify;

static Value *number(Value *Like, uint64_t N) {
  return ConstantInt::get(Like->getType(), N, /*IsSigned=*/false,
                          /*ImplicitTrunc=*/true);
}

/// The wrapped result, and whether it overflowed.
static std::pair<Value *, Value *>
withOverflow(IRBuilderBase &B, BinaryOpIntrinsic &I, const Context &Ctx) {
  Value *X = I.getLHS(), *Y = I.getRHS();
  bool IsSigned = I.isSigned(), IsAdd = I.getBinaryOp() == Instruction::Add;
  if (I.getBinaryOp() == Instruction::Mul) {
    Type *Wide =
        B.getIntNTy(std::max<unsigned>(PowerOf2Ceil(2 * widthOf(X)), 32));
    X = B.CreateIntCast(X, Wide, IsSigned);
    Value *Product = B.CreateMul(X, B.CreateIntCast(Y, Wide, IsSigned));
    // libNVVM would form the intrinsic again, and crashes on it at 128 bits.
    if (widthOf(Y) > 64 && Ctx.has(Erratum::WideOverflowTest))
      Product = opaque(B, Product);
    Value *Result = B.CreateTrunc(Product, Y->getType());
    return {Result,
            B.CreateICmpNE(B.CreateIntCast(Result, Wide, IsSigned), Product)};
  }
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Y);
  if (!IsSigned)
    return {Result, IsAdd ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
  Value *Flipped = B.CreateXor(Result, X);
  return {Result, B.CreateIsNeg(B.CreateAnd(
                      Flipped, B.CreateXor(IsAdd ? Result : X, Y)))};
}

/// A saturating sum or difference that can't overflow a register.
static Value *saturateNarrow(IRBuilderBase &B, SaturatingInst &I) {
  auto Widen = [&](Value *V) {
    return B.CreateIntCast(V, B.getInt32Ty(), I.isSigned());
  };
  Value *X = Widen(I.getLHS()), *Y = Widen(I.getRHS());
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Y);
  if (I.getIntrinsicID() != Intrinsic::usub_sat)
    Result = B.CreateBinaryIntrinsic(
        Intrinsic::smin, Result,
        Widen(B.getInt(APSInt::getMaxValue(widthOf(&I), !I.isSigned()))));
  if (I.getIntrinsicID() != Intrinsic::uadd_sat)
    Result = B.CreateBinaryIntrinsic(
        Intrinsic::smax, Result,
        Widen(B.getInt(APSInt::getMinValue(widthOf(&I), !I.isSigned()))));
  return B.CreateTrunc(Result, I.getType());
}

/// The limit on the side of zero where \p Toward is, or the unsigned maximum.
static Value *limit(IRBuilderBase &B, Value *Toward, bool IsSigned) {
  unsigned Width = widthOf(Toward);
  if (!IsSigned)
    return B.getInt(APInt::getMaxValue(Width));
  return B.CreateSelect(B.CreateIsNeg(Toward),
                        B.getInt(APInt::getSignedMinValue(Width)),
                        B.getInt(APInt::getSignedMaxValue(Width)));
}

static Value *lowerFixedPoint(IRBuilderBase &B, IntrinsicInst &I) {
  StringRef Name = Intrinsic::getBaseName(I.getIntrinsicID());
  bool IsSigned = Name.starts_with("llvm.s");
  unsigned Width = widthOf(&I),
           Scale = cast<ConstantInt>(I.getOperand(2))->getZExtValue();
  Type *Wide = B.getIntNTy(PowerOf2Ceil(2 * Width + 1));
  Value *X = B.CreateIntCast(I.getOperand(0), Wide, IsSigned),
        *Y = B.CreateIntCast(I.getOperand(1), Wide, IsSigned);
  // The wide type has a bit to spare, so signed operations serve for both. Like
  // LLVM's back ends, round down.
  Value *Result = nullptr;
  if (Name.contains("mul")) {
    Result = B.CreateAShr(B.CreateMul(X, Y), Scale);
  } else {
    X = B.CreateShl(X, Scale);
    Result = B.CreateSDiv(X, Y);
    Value *Inexact = B.CreateICmpNE(B.CreateMul(Result, Y), X);
    Result = B.CreateSub(
        Result,
        B.CreateZExt(B.CreateAnd(Inexact, B.CreateIsNeg(B.CreateXor(X, Y))),
                     Wide));
  }
  if (Name.ends_with(".sat")) {
    auto Bound = [&](const APInt &N) {
      return B.CreateIntCast(B.getInt(N), Wide, IsSigned);
    };
    Result =
        B.CreateBinaryIntrinsic(Intrinsic::smin, Result,
                                Bound(IsSigned ? APInt::getSignedMaxValue(Width)
                                               : APInt::getMaxValue(Width)));
    Result = B.CreateBinaryIntrinsic(
        Intrinsic::smax, Result,
        Bound(IsSigned ? APInt::getSignedMinValue(Width) : APInt(Width, 0)));
  }
  return B.CreateTrunc(Result, I.getType());
}

static Value *lowerIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                             const Context &Ctx) {
  Intrinsic::ID ID = I.getIntrinsicID();
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return B.CreateSelect(B.CreateICmp(MinMax->getPredicate(), X, Y), X, Y);
  if (auto *Compare = dyn_cast<CmpIntrinsic>(&I)) {
    Value *IsGreater = B.CreateZExt(
        B.CreateICmp(Compare->getGTPredicate(), X, Y), I.getType());
    return B.CreateSub(
        IsGreater, B.CreateZExt(B.CreateICmp(Compare->getLTPredicate(), X, Y),
                                I.getType()));
  }
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I);
      Saturating && widthOf(X) <= 30)
    return saturateNarrow(B, *Saturating);
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(&I)) {
    auto [Result, Overflow] = withOverflow(B, *Checked, Ctx);
    if (isa<WithOverflowInst>(I))
      return B.CreateInsertValue(
          B.CreateInsertValue(PoisonValue::get(I.getType()), Result, 0),
          Overflow, 1);
    return B.CreateSelect(Overflow,
                          ID == Intrinsic::usub_sat
                              ? number(X, 0)
                              : limit(B, X, Checked->isSigned()),
                          Result);
  }

  switch (ID) {
  case Intrinsic::abs: {
    // The instruction for this has no narrower form.
    X = B.CreateSExt(X, B.getIntNTy(std::max(widthOf(X), 32U)));
    Value *Negated = B.CreateNeg(X, "", /*HasNSW=*/Y == B.getTrue());
    return B.CreateTrunc(B.CreateSelect(B.CreateIsNeg(X), Negated, X),
                         I.getType());
  }
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat: {
    bool IsSigned = ID == Intrinsic::sshl_sat;
    Value *Result = B.CreateShl(X, Y);
    Value *Fits = B.CreateICmpEQ(
        IsSigned ? B.CreateAShr(Result, Y) : B.CreateLShr(Result, Y), X);
    return B.CreateSelect(Fits, Result, limit(B, X, IsSigned));
  }
  case Intrinsic::clmul: {
    Value *Result = number(X, 0);
    for (unsigned Bit : seq(widthOf(X)))
      Result = B.CreateXor(
          Result,
          B.CreateMul(X, B.CreateAnd(Y, APInt::getOneBitSet(widthOf(X), Bit))));
    return Result;
  }
  case Intrinsic::sdiv_fix:
  case Intrinsic::sdiv_fix_sat:
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
  case Intrinsic::udiv_fix:
  case Intrinsic::udiv_fix_sat:
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return lowerFixedPoint(B, I);
  default:
    return nullptr;
  }
}

static bool isDivisionWiderThan(const Instruction &I, unsigned Width) {
  return I.isIntDivRem() && I.getType()->isIntegerTy() && widthOf(&I) > Width;
}

static Value *lowerInteger(Instruction &I, IRBuilderBase &B,
                           const Context &Ctx) {
  // Unoptimized, libNVVM can't select these. The divisor can only be 1.
  if (I.isIntDivRem() && I.getType()->isIntegerTy(1) &&
      Ctx.has(Erratum::BoolDivision))
    return I.getOpcode() == Instruction::UDiv ||
                   I.getOpcode() == Instruction::SDiv
               ? I.getOperand(0)
               : B.getFalse();
  if (isDivisionWiderThan(I, 64) && widthOf(&I) < 128) {
    bool IsSigned = isSignedDivision(I);
    auto Widen = [&](unsigned Index) {
      return B.CreateIntCast(I.getOperand(Index), B.getInt128Ty(), IsSigned);
    };
    Value *Dividend = Widen(0);
    // libNVVM would narrow it again, and the legacy reader then crashes.
    if (Ctx.has(Erratum::NarrowedDivision))
      Dividend = opaque(B, Dividend);
    return B.CreateTrunc(rebuild(B, I, B.getInt128Ty(), {Dividend, Widen(1)}),
                         I.getType());
  }
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || Call->arg_empty() ||
      !Call->getOperand(0)->getType()->isIntegerTy() ||
      isNativeIntrinsic(*Call))
    return nullptr;
  return lowerIntrinsic(B, *Call, Ctx);
}

void nvvmify::lowerIntegers(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return lowerInteger(I, B, Ctx);
  });

  SmallVector<BinaryOperator *> Divisions;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isDivisionWiderThan(I, 128))
        Divisions.push_back(cast<BinaryOperator>(&I));
  // An expansion moves the rest of its block, so the last one goes first.
  for (BinaryOperator *I : reverse(Divisions))
    if (I->getOpcode() == Instruction::SDiv ||
        I->getOpcode() == Instruction::UDiv)
      expandDivision(I);
    else
      expandRemainder(I);
}
