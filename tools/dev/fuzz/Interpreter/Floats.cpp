//===- Floats.cpp - Floating-point operations -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only operations with one right result are here, and every one of them rounds
// to nearest and keeps denormals.
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Machine.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace llvm;
using namespace fuzz;

using Results = SmallVector<APInt, 2>;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APFloat converted(APFloat X, const fltSemantics &To) {
  bool LosesInfo;
  X.convert(To, Nearest, &LosesInfo);
  return X;
}

static APFloat rounded(APFloat X, RoundingMode Mode) {
  X.roundToIntegral(Mode);
  return X;
}

/// An operation whose result is a number, or a NaN with arbitrary bits.
static std::optional<APFloat> computeNumber(const Operation &Op,
                                            ArrayRef<APInt> Operands) {
  if (Op.From->isIntegerTy()) {
    APFloat X(Op.To->getFltSemantics());
    X.convertFromAPInt(Operands[0], Op.Opcode == Instruction::SIToFP, Nearest);
    return Op.Intrinsic ? std::nullopt : std::optional(X);
  }

  const fltSemantics &Semantics = Op.From->getFltSemantics();
  auto Operand = [&](unsigned I) { return APFloat(Semantics, Operands[I]); };
  APFloat X = Operand(0);
  switch (Op.Opcode) {
  case Instruction::FAdd:
    return X + Operand(1);
  case Instruction::FSub:
    return X - Operand(1);
  case Instruction::FMul:
    return X * Operand(1);
  case Instruction::FDiv:
    return X / Operand(1);
  case Instruction::FRem:
    X.mod(Operand(1));
    return X;
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return converted(X, Op.To->getFltSemantics());
  default:
    break;
  }

  switch (Op.Intrinsic) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    X.fusedMultiplyAdd(Operand(1), Operand(2), Nearest);
    return X;
  case Intrinsic::sqrt: {
    // A double has so many more bits than the narrower types that rounding a
    // root twice does no harm.
    double Wide = converted(X, APFloat::IEEEdouble()).convertToDouble();
    return converted(APFloat(std::sqrt(Wide)), Semantics);
  }
  case Intrinsic::canonicalize:
    return X;
  case Intrinsic::ceil:
    return rounded(X, RoundingMode::TowardPositive);
  case Intrinsic::floor:
    return rounded(X, RoundingMode::TowardNegative);
  case Intrinsic::trunc:
    return rounded(X, RoundingMode::TowardZero);
  case Intrinsic::round:
    return rounded(X, RoundingMode::NearestTiesToAway);
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
  case Intrinsic::roundeven:
    return rounded(X, Nearest);
  case Intrinsic::ldexp: {
    const APInt &Exponent = Operands[1];
    int Size = Exponent.abs().getLimitedValue(1 << 20);
    return scalbn(X, Exponent.isNegative() ? -Size : Size, Nearest);
  }
  // A GPU's minnum and maxnum take a signaling NaN for a quiet one, which the
  // language allows.
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return minimumnum(X, Operand(1));
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return maximumnum(X, Operand(1));
  case Intrinsic::minimum:
    return minimum(X, Operand(1));
  case Intrinsic::maximum:
    return maximum(X, Operand(1));
  default:
    return std::nullopt;
  }
}

static APInt bitsOf(const APFloat &X, Referee &Ref) {
  APInt Bits = X.bitcastToAPInt();
  if (!X.isNaN())
    return Bits;
  return APFloat::getQNaN(X.getSemantics()).bitcastToAPInt() |
         Ref.arbitrary(Bits.getBitWidth());
}

/// The operations that don't simply give a number.
static Results computeOther(const Operation &Op, ArrayRef<APInt> Operands,
                            bool &Poison, Referee &Ref) {
  const fltSemantics &Semantics = Op.From->getFltSemantics();
  APFloat X(Semantics, Operands[0]);
  auto Second = [&] { return APFloat(Semantics, Operands[1]); };
  // Saturates, and gives zero for a NaN.
  bool Fits = true;
  auto ToInteger = [&](bool Signed, RoundingMode Mode) -> APInt {
    APSInt Result(Op.ToWidth, !Signed);
    bool IsExact;
    Fits = X.convertToInteger(Result, Mode, &IsExact) != APFloat::opInvalidOp;
    return Result;
  };

  switch (Op.Opcode) {
  case Instruction::FNeg:
    return {neg(X).bitcastToAPInt()};
  case Instruction::FCmp:
    return {
        APInt(1, FCmpInst::compare(X, Second(),
                                   cast<FCmpInst>(Op.Source)->getPredicate()))};
  case Instruction::FPToSI:
  case Instruction::FPToUI: {
    APInt Result =
        ToInteger(Op.Opcode == Instruction::FPToSI, RoundingMode::TowardZero);
    Poison |= !Fits;
    return {Result};
  }
  default:
    break;
  }

  switch (Op.Intrinsic) {
  case Intrinsic::fabs:
    return {abs(X).bitcastToAPInt()};
  case Intrinsic::copysign:
    return {APFloat::copySign(X, Second()).bitcastToAPInt()};
  case Intrinsic::arithmetic_fence:
    return {Operands[0]};
  case Intrinsic::is_fpclass:
    return {APInt(1, (X.classify() & Operands[1].getZExtValue()) != 0)};
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return {ToInteger(Op.Intrinsic == Intrinsic::fptosi_sat,
                      RoundingMode::TowardZero)};
  case Intrinsic::lrint:
  case Intrinsic::llrint:
  case Intrinsic::lround:
  case Intrinsic::llround: {
    bool Away =
        is_contained({Intrinsic::lround, Intrinsic::llround}, Op.Intrinsic);
    APInt Result =
        ToInteger(true, Away ? RoundingMode::NearestTiesToAway : Nearest);
    return {Fits ? Result : Ref.arbitrary(Op.ToWidth)};
  }
  case Intrinsic::frexp: {
    int Exponent;
    APFloat Fraction = frexp(X, Exponent, Nearest);
    unsigned Width =
        Op.Source->getType()->getStructElementType(1)->getScalarSizeInBits();
    return {bitsOf(Fraction, Ref),
            X.isFinite() ? APInt(64, Exponent, true).sextOrTrunc(Width)
                         : Ref.arbitrary(Width)};
  }
  case Intrinsic::modf: {
    APFloat Whole = rounded(X, RoundingMode::TowardZero);
    APFloat Fraction = X.isInfinity() ? APFloat::getZero(Semantics) : X - Whole;
    return {bitsOf(APFloat::copySign(Fraction, X), Ref), bitsOf(Whole, Ref)};
  }
  default:
    return {};
  }
}

Results fuzz::computeFloat(const Operation &Op, ArrayRef<APInt> Operands,
                           bool &Poison, Referee &Ref) {
  if (std::optional<APFloat> X = computeNumber(Op, Operands)) {
    if (const auto *Math = dyn_cast_if_present<FPMathOperator>(Op.Source))
      Poison |= (Math->hasNoNaNs() && X->isNaN()) ||
                (Math->hasNoInfs() && X->isInfinity());
    return {bitsOf(*X, Ref)};
  }
  if (Op.From->isIntegerTy())
    return {};
  return computeOther(Op, Operands, Poison, Ref);
}
