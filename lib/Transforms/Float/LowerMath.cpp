//===- LowerMath.cpp - frem and the math intrinsics -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM lacks most of LLVM's math intrinsics, and gets llvm.round and frem
// wrong. libdevice has them all, and libNVVM inlines it:
//
//   %r = call float @llvm.sin.f32(float %x)
//
// becomes
//
//   %r = call float @__nv_sinf(float %x)
//
// libNVVM also ignores the flag `afn`, so approximations are picked here.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace nvvmify;

static Value *libdevice(IRBuilderBase &B, Instruction &I, StringRef Name,
                        Type *Result, ArrayRef<Value *> Arguments) {
  bool IsFloat = Arguments.front()->getType()->isFloatTy();
  bool IsFast = IsFloat && isa<FPMathOperator>(I) && I.hasApproxFunc() &&
                is_contained({"sin", "cos", "tan", "sincos", "exp", "exp10",
                              "log", "log2", "log10"},
                             Name);
  return callLibdevice(
      B, Twine("__nv_") + (IsFast ? "fast_" : "") + Name + (IsFloat ? "f" : ""),
      Result, Arguments);
}

/// An intrinsic with two results. libdevice returns the last \p NumStored of
/// them through pointers.
static Value *lowerPair(IRBuilderBase &B, Instruction &I, StringRef Name,
                        Type *Second, unsigned NumStored) {
  Value *X = I.getOperand(0);
  SmallVector<Value *> Arguments = {X};
  if (NumStored == 2)
    Arguments.push_back(temporary(B, X->getType()));
  Arguments.push_back(temporary(B, Second));
  Value *First = libdevice(
      B, I, Name, NumStored == 2 ? B.getVoidTy() : X->getType(), Arguments);
  if (NumStored == 2)
    First = B.CreateLoad(X->getType(), Arguments[1]);
  Value *Other = B.CreateLoad(Second, Arguments.back());
  if (Second->isIntegerTy())
    Other = B.CreateSExtOrTrunc(Other, I.getType()->getStructElementType(1));
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(I.getType()), First, 0), Other, 1);
}

static Value *approximate(IRBuilderBase &B, Instruction &I,
                          const Context &Ctx) {
  bool Flushes = flushesFloats(*I.getFunction());
  if (intrinsicOf(I) == Intrinsic::sqrt && I.hasApproxFunc())
    return B.CreateIntrinsic(Flushes ? Intrinsic::nvvm_sqrt_approx_ftz_f
                                     : Intrinsic::nvvm_sqrt_approx_f,
                             argumentsOf(I));
  if (intrinsicOf(I) == Intrinsic::tanh && I.hasApproxFunc() &&
      Ctx.Target.number() >= 75)
    return inlinePTX(B, "tanh.approx.f32 $0, $1;", I.getType(),
                     I.getOperand(0));
  // libNVVM turns division by a constant into a multiplication where it may.
  if (I.getOpcode() != Instruction::FDiv || isa<Constant>(I.getOperand(1)))
    return nullptr;
  // With its own switch, it also finds reciprocals, and those of roots.
  if (Ctx.Opts.PrecDiv == false &&
      PatternMatch::match(I.getOperand(0), PatternMatch::m_FPOne()))
    return nullptr;
  if (I.hasApproxFunc())
    return B.CreateIntrinsic(Flushes ? Intrinsic::nvvm_div_approx_ftz_f
                                     : Intrinsic::nvvm_div_approx_f,
                             argumentsOf(I));
  // div.full is within two units in the last place.
  if (cast<FPMathOperator>(I).getFPAccuracy() >= 2)
    return B.CreateIntrinsic(Flushes ? Intrinsic::nvvm_div_full_ftz
                                     : Intrinsic::nvvm_div_full,
                             argumentsOf(I));
  return nullptr;
}

static Value *lowerMathOperation(Instruction &I, IRBuilderBase &B,
                                 const Context &Ctx) {
  Type *T = I.getNumOperands() ? I.getOperand(0)->getType() : nullptr;
  if (!T || !(T->isFloatTy() || T->isDoubleTy()))
    return nullptr;
  if (I.getOpcode() == Instruction::FRem && Ctx.has(Erratum::InexactRemainder))
    return libdevice(B, I, "fmod", T, argumentsOf(I));
  if (Value *Approximation = T->isFloatTy() ? approximate(B, I, Ctx) : nullptr)
    return Approximation;

  Intrinsic::ID ID = intrinsicOf(I);
  if (!ID || (ID == Intrinsic::round && !Ctx.has(Erratum::RoundTiesToEven)))
    return nullptr;
  StringRef Name = Intrinsic::getBaseName(ID).drop_front(strlen("llvm."));
  Value *X = I.getOperand(0);
  switch (ID) {
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cos:
  case Intrinsic::cosh:
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
  case Intrinsic::round:
  case Intrinsic::sin:
  case Intrinsic::sinh:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return libdevice(B, I, Name, T, argumentsOf(I));
  // The fast form fails on a negative base, which `afn` does not excuse.
  case Intrinsic::pow:
    return libdevice(B, I,
                     Ctx.Opts.FastMath && T->isFloatTy() ? "fast_pow" : Name, T,
                     argumentsOf(I));
  case Intrinsic::ldexp:
  case Intrinsic::powi:
    return libdevice(B, I, Name, T, {X, narrowExponent(B, I.getOperand(1))});
  case Intrinsic::frexp:
    return lowerPair(B, I, Name, B.getInt32Ty(), 1);
  case Intrinsic::modf:
    return lowerPair(B, I, Name, T, 1);
  case Intrinsic::sincos:
  case Intrinsic::sincospi:
    return lowerPair(B, I, Name, T, 2);
  // In `X < 0 ? SomeNaN : sqrt(X)`, the modern reader would drop the select,
  // and so change the NaN's bits. LTO-IR may meet that reader in a later link.
  case Intrinsic::sqrt:
    if (I.hasNoNaNs() || (Ctx.Target.number() < 100 && !Ctx.ForLTO) ||
        !Ctx.has(Erratum::SqrtSelectedNaN))
      return nullptr;
    if (T->isDoubleTy())
      return inlinePTX(B, "sqrt.rn.f64 $0, $1;", T, X);
    return B.CreateIntrinsic(flushesFloats(*I.getFunction())
                                 ? Intrinsic::nvvm_sqrt_rn_ftz_f
                                 : Intrinsic::nvvm_sqrt_rn_f,
                             X);
  case Intrinsic::roundeven:
    return B.CreateUnaryIntrinsic(Intrinsic::rint, X);
  case Intrinsic::fmuladd:
    if (Ctx.Opts.FMA == false)
      return B.CreateFAdd(B.CreateFMul(X, I.getOperand(1)), I.getOperand(2));
    return B.CreateFMA(X, I.getOperand(1), I.getOperand(2));
  case Intrinsic::canonicalize:
    if (T->isFloatTy() && flushesFloats(*I.getFunction()))
      X = B.CreateSelect(B.createIsFPClass(X, fcSubnormal),
                         B.CreateCopySign(ConstantFP::getZero(T), X), X);
    return B.CreateSelect(B.CreateFCmpUNO(X, X), ConstantFP::getQNaN(T), X);
  default:
    return nullptr;
  }
}

void nvvmify::lowerMath(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return lowerMathOperation(I, B, Ctx);
  });
}
