//===- LowerConversions.cpp - Between integers and floats -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM converts between float or double and integers of up to 64 bits, or of
// 128. Other widths, 16-bit floats, saturation and directed rounding are built
// from those or from inline PTX, each with a single rounding:
//
//   %r = call i32 @llvm.fptosi.sat.i32.f32(float %x)
//
// becomes
//
//   %r = call i32 asm "cvt.rzi.s32.f32 $0, $1;", "=r,f"(float %x)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/FPEnv.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Value *negateIf(IRBuilderBase &B, Value *Condition, Value *V) {
  return B.CreateSelect(
      Condition, V->getType()->isIntegerTy() ? B.CreateNeg(V) : B.CreateFNeg(V),
      V);
}

static std::string ptxIntegerType(Type *T, bool IsSigned) {
  return (IsSigned ? "s" : "u") + std::to_string(T->getIntegerBitWidth());
}

/// PTX's conversion toward zero, which saturates.
static Value *convertInPTX(IRBuilderBase &B, Value *V, Type *To,
                           bool IsSigned) {
  return inlinePTX(B,
                   "cvt.rzi." + ptxIntegerType(To, IsSigned) + "." +
                       ptxFloatType(V->getType()) + " $0, $1;",
                   To, V);
}

/// Converts by way of the leading \p Kept bits, the last of which also stands
/// for all those cut off.
static Value *convertLeadingBits(IRBuilderBase &B, Value *V, bool IsSigned,
                                 Type *Float, unsigned Kept) {
  Type *T = V->getType();
  Value *IsNegative = IsSigned ? B.CreateIsNeg(V) : B.getFalse();
  V = negateIf(B, IsNegative, V);
  Value *Zeros = B.CreateZExtOrTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, V, B.getFalse()),
      B.getInt32Ty());
  Value *Cut = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.getInt32(T->getIntegerBitWidth() - Kept), Zeros);
  Value *Shift = B.CreateZExtOrTrunc(Cut, T);
  Value *Leading = B.CreateLShr(V, Shift);
  Value *Sticky = B.CreateICmpNE(B.CreateShl(Leading, Shift), V);
  Type *Word = B.getIntNTy(Kept <= 32 ? 32 : 64);
  Leading = B.CreateZExtOrTrunc(Leading, Word);
  Value *Result =
      B.CreateUIToFP(B.CreateOr(Leading, B.CreateZExt(Sticky, Word)), Float);

  // Multiply by 2^Cut. With the largest exponent that overflows, as it should.
  unsigned Bias = APFloat::semanticsMaxExponent(Float->getFltSemantics());
  Value *Exponent = B.CreateAdd(
      B.CreateBinaryIntrinsic(Intrinsic::umin, Cut, B.getInt32(Bias)),
      B.getInt32(Bias));
  Value *Scale = B.CreateShl(
      B.CreateZExt(Exponent, B.getIntNTy(Float->getScalarSizeInBits())),
      Float->getFPMantissaWidth() - 1);
  return negateIf(B, IsNegative,
                  B.CreateFMul(Result, B.CreateBitCast(Scale, Float)));
}

static Value *lowerToFloat(IRBuilderBase &B, Instruction &I, unsigned SM) {
  Value *V = I.getOperand(0);
  Type *To = I.getType();
  unsigned Width = V->getType()->getIntegerBitWidth();
  bool IsSigned = isa<SIToFPInst>(I);
  constexpr unsigned FloatPrecision = 24;
  if (To->is16bitFPTy() && (To->isHalfTy() || SM >= 90) && Width <= 64) {
    Type *Register = registerTypes(V->getType()).front();
    return inlinePTX(B,
                     "cvt.rn." + ptxFloatType(To) + "." +
                         ptxIntegerType(Register, IsSigned) + " $0, $1;",
                     To, B.CreateIntCast(V, Register, IsSigned));
  }
  if (To->is16bitFPTy())
    return B.CreateFPTrunc(Width <= FloatPrecision
                               ? rebuild(B, I, B.getFloatTy(), V)
                               : convertLeadingBits(B, V, IsSigned,
                                                    B.getFloatTy(),
                                                    FloatPrecision),
                           To);
  return Width <= 64 || Width == 128
             ? nullptr
             : convertLeadingBits(B, V, IsSigned, To, 64);
}

static Value *lowerToInteger(IRBuilderBase &B, Instruction &I,
                             const Context &Ctx) {
  Value *V = I.getOperand(0);
  Type *To = I.getType();
  unsigned Width = To->getIntegerBitWidth();
  if (V->getType()->isHalfTy() && Width <= 64)
    return B.CreateTrunc(
        convertInPTX(B, V, registerTypes(To).front(), isa<FPToSIInst>(I)), To);
  if (V->getType()->is16bitFPTy())
    return rebuild(B, I, To, B.CreateFPExt(V, B.getFloatTy()));
  // For an i1, libNVVM only compares the float's bits with zero.
  if (Width == 1 && Ctx.has(Erratum::FloatToBool))
    return B.CreateTrunc(rebuild(B, I, B.getInt32Ty(), V), To);
  if (Width <= 64 || Width == 128)
    return nullptr;

  // The value is Mantissa * 2^Exponent. What is out of range is poison anyway.
  constexpr unsigned Fraction = 52, Bias = 1023;
  Value *Bits = bitsOfFloat(B, B.CreateFPExt(V, B.getDoubleTy()));
  Value *Mantissa =
      B.CreateOr(B.CreateAnd(Bits, maskTrailingOnes<uint64_t>(Fraction)),
                 uint64_t{1} << Fraction);
  Value *Exponent =
      B.CreateSub(B.CreateAnd(B.CreateLShr(Bits, Fraction), 0x7FF),
                  B.getInt64(Bias + Fraction));
  auto Clamp = [&](Value *Amount, unsigned Limit) {
    return B.CreateBinaryIntrinsic(
        Intrinsic::smin,
        B.CreateBinaryIntrinsic(Intrinsic::smax, Amount, B.getInt64(0)),
        B.getInt64(Limit - 1));
  };
  Value *Whole = B.CreateZExt(
      B.CreateLShr(Mantissa, Clamp(B.CreateNeg(Exponent), 64)), To);
  Whole = B.CreateShl(Whole, B.CreateZExt(Clamp(Exponent, Width), To));
  return isa<FPToSIInst>(I) ? negateIf(B, B.CreateIsNeg(Bits), Whole) : Whole;
}

static Value *lowerSaturating(IRBuilderBase &B, Value *V, Type *To,
                              bool IsSigned) {
  if (V->getType()->is16bitFPTy())
    V = B.CreateFPExt(V, B.getFloatTy());
  unsigned Width = To->getIntegerBitWidth();
  // PTX's conversions saturate. A NaN gives 0 only from float to 32 bits or
  // fewer.
  if (is_contained({8U, 16U, 32U, 64U}, Width)) {
    Value *Result = convertInPTX(B, V, To, IsSigned);
    if (V->getType()->isFloatTy() && Width <= 32)
      return Result;
    return B.CreateSelect(B.CreateFCmpUNO(V, V), Constant::getNullValue(To),
                          Result);
  }
  APSInt Min = APSInt::getMinValue(Width, !IsSigned),
         Max = APSInt::getMaxValue(Width, !IsSigned);
  auto Bound = [&](const APSInt &N) {
    APFloat F(V->getType()->getFltSemantics());
    F.convertFromAPInt(N, IsSigned, APFloat::rmTowardZero);
    return ConstantFP::get(V->getType(), F);
  };
  // Convert only what is in range, so that no poison arises.
  Value *TooLow = B.CreateFCmpOLT(V, Bound(Min)),
        *TooHigh = B.CreateFCmpOGT(V, Bound(Max));
  Value *AboveMin = B.CreateFCmpOGE(V, Bound(Min));
  Value *InRange = B.CreateSelect(B.CreateAnd(AboveMin, B.CreateNot(TooHigh)),
                                  V, ConstantFP::getZero(V->getType()));
  Value *Result =
      IsSigned ? B.CreateFPToSI(InRange, To) : B.CreateFPToUI(InRange, To);
  return B.CreateSelect(TooHigh, B.getInt(Max),
                        B.CreateSelect(TooLow, B.getInt(Min), Result));
}

/// Rounds to nearest, and takes one step back where that went the wrong way.
static Value *lowerDirectedTruncation(IRBuilderBase &B, Instruction &I) {
  Value *V = I.getOperand(0);
  StringRef Name =
      cast<MDString>(cast<MetadataAsValue>(I.getOperand(1))->getMetadata())
          ->getString();
  RoundingMode Mode =
      convertStrToRoundingMode(Name).value_or(RoundingMode::Invalid);
  if (Mode == RoundingMode::NearestTiesToEven)
    return B.CreateFPTrunc(V, I.getType());

  Value *Nearest = B.CreateFPTrunc(V, I.getType());
  auto Magnitude = [&](Value *X) {
    return B.CreateUnaryIntrinsic(Intrinsic::fabs,
                                  B.CreateFPExt(X, V->getType()));
  };
  Value *Exact = Magnitude(V), *Rounded = Magnitude(Nearest);
  Value *IsShort = B.CreateFCmpOLT(Rounded, Exact),
        *IsNegative = B.CreateIsNeg(bitsOfFloat(B, V));
  if (Mode == RoundingMode::NearestTiesToAway) {
    Value *Next = stepMagnitude(B, Nearest, B.getTrue());
    Value *Above = B.CreateFSub(Magnitude(Next), Exact);
    Value *IsTie = B.CreateFCmpOEQ(Above, B.CreateFSub(Exact, Rounded));
    return B.CreateSelect(B.CreateAnd(IsShort, IsTie), Next, Nearest);
  }
  Value *Outwards = Mode == RoundingMode::TowardZero ? B.getFalse()
                    : Mode == RoundingMode::TowardNegative
                        ? IsNegative
                        : B.CreateNot(IsNegative);
  Value *IsWrong =
      B.CreateSelect(Outwards, IsShort, B.CreateFCmpOGT(Rounded, Exact));
  return B.CreateSelect(IsWrong, stepMagnitude(B, Nearest, Outwards), Nearest);
}

static Value *lowerConversion(Instruction &I, IRBuilderBase &B,
                              const Context &Ctx) {
  Type *To = I.getType();
  if (I.getNumOperands() == 0 || To->isVectorTy())
    return nullptr;
  Value *V = I.getOperand(0);
  if (isa<SIToFPInst, UIToFPInst>(I))
    return isGPUFloat(To) ? lowerToFloat(B, I, Ctx.Target.number()) : nullptr;
  if (intrinsicOf(I) == Intrinsic::convert_from_fp16)
    return B.CreateFPExt(B.CreateBitCast(V, B.getHalfTy()), To);
  if (!isGPUFloat(V->getType()))
    return nullptr;
  if (isa<FPToSIInst, FPToUIInst>(I))
    return lowerToInteger(B, I, Ctx);

  switch (intrinsicOf(I)) {
  case Intrinsic::convert_to_fp16:
    return B.CreateBitCast(B.CreateFPTrunc(V, B.getHalfTy()), To);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return lowerSaturating(B, V, To, intrinsicOf(I) == Intrinsic::fptosi_sat);
  case Intrinsic::fptrunc_round:
    return lowerDirectedTruncation(B, I);
  // Out of range these give an unspecified value, which is not poison.
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return lowerSaturating(B, B.CreateUnaryIntrinsic(Intrinsic::rint, V), To,
                           true);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return lowerSaturating(B, B.CreateUnaryIntrinsic(Intrinsic::round, V), To,
                           true);
  default:
    return nullptr;
  }
}

void nvvmify::lowerConversions(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return lowerConversion(I, B, Ctx);
  });
}
