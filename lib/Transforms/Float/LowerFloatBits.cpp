//===- LowerFloatBits.cpp - The sign and class of a float -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// fneg, fabs and copysign change the sign bit and nothing else, even of a NaN
// or a denormal. PTX's neg and abs may also change a NaN's bits, or flush a
// denormal. Where anything could see that, these become integer operations, and
// so do all class tests:
//
//   %r = fneg float %x
//   store float %r, ptr %p
//
// becomes
//
//   %bits = xor i32 opaque(%x.bits), 0x80000000
//   %r = bitcast i32 opaque(%bits) to float
//   store float %r, ptr %p
//
// opaque() stands for empty inline PTX, through which libNVVM can't see.
//
// Where only arithmetic sees the result, they stay, to make code faster: ptxas
// folds them into that arithmetic, which makes the same changes anyway.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool isSignOperation(const Instruction &I) {
  return I.getOpcode() == Instruction::FNeg ||
         intrinsicOf(I) == Intrinsic::fabs ||
         intrinsicOf(I) == Intrinsic::copysign;
}

using Values = SmallPtrSetImpl<const Value *>;
static bool areBitsSeen(const Value &V, Values &Visited);

static bool doesCallSeeBits(const CallInst &Call, const Use &U,
                            Values &Visited) {
  if (Call.getIntrinsicID())
    return !Call.doesNotAccessMemory() || !Call.getType()->isFPOrFPVectorTy();
  const Function *Callee = Call.getCalledFunction();
  if (Callee && !Callee->isDeclaration() && !Callee->isInterposable() &&
      U.getOperandNo() < Callee->arg_size())
    return areBitsSeen(*Callee->getArg(U.getOperandNo()), Visited);
  StringRef Name = Call.getCalledOperand()->getName();
  return !Name.starts_with("__nv_") || Name.contains("sign") ||
         Name.contains("_as_") || Name.contains("int");
}

static bool doCallersSeeBits(const Function &F, Values &Visited) {
  return !F.hasLocalLinkage() || any_of(F.uses(), [&](const Use &U) {
    const auto *Call = dyn_cast<CallInst>(U.getUser());
    return !Call || Call->getCalledFunction() != &F || !Call->isCallee(&U) ||
           areBitsSeen(*Call, Visited);
  });
}

/// Whether anything might tell one NaN from another in \p V.
static bool areBitsSeen(const Value &V, Values &Visited) {
  constexpr unsigned MaxValues = 32;
  if (!Visited.insert(&V).second)
    return false;
  return Visited.size() > MaxValues || any_of(V.uses(), [&](const Use &U) {
           const auto *User = cast<Instruction>(U.getUser());
           if (intrinsicOf(*User) == Intrinsic::copysign &&
               U.getOperandNo() == 1)
             return true;
           if (isa<PHINode, SelectInst>(User) || isSignOperation(*User))
             return areBitsSeen(*User, Visited);
           if (const auto *Call = dyn_cast<CallInst>(User))
             return doesCallSeeBits(*Call, U, Visited);
           if (isa<ReturnInst>(User))
             return doCallersSeeBits(*User->getFunction(), Visited);
           return !isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst,
                       FPToSIInst, FPToUIInst>(User);
         });
}

static Value *lowerSign(IRBuilderBase &B, Instruction &I, const Context &Ctx) {
  Type *T = I.getType();
  bool Flushes = flushesFloats(*I.getFunction());
  bool IsNative = T->isFloatTy() || T->isDoubleTy();
  if (SmallPtrSet<const Value *, 16> Visited;
      IsNative && ((I.hasNoNaNs() && !Flushes) || !areBitsSeen(I, Visited)))
    return nullptr;

  // The modern reader would turn the plain integer form back into fneg or fabs.
  Type *Integer = B.getIntNTy(T->getPrimitiveSizeInBits());
  auto Hide = [&](Value *V) {
    return isa<Constant>(V) || T->getScalarType()->is16bitFPTy() ||
                   !Ctx.has(Erratum::RefoldedSignBit)
               ? V
               : opaque(B, V);
  };
  auto Bits = [&](unsigned Index) {
    return Hide(B.CreateBitCast(I.getOperand(Index), Integer));
  };
  APInt Sign = APInt::getSplat(Integer->getIntegerBitWidth(),
                               APInt::getSignMask(T->getScalarSizeInBits()));
  Value *Result = isa<UnaryOperator>(I) ? B.CreateXor(Bits(0), Sign)
                                        : B.CreateAnd(Bits(0), ~Sign);
  if (intrinsicOf(I) == Intrinsic::copysign)
    Result = B.CreateOr(B.CreateAnd(Bits(1), Sign), Result);
  return B.CreateBitCast(Hide(Result), T);
}

/// The classes lie in order along the bit patterns of the magnitude.
static Value *lowerClassTest(IRBuilderBase &B, Value *V, FPClassTest Test,
                             const Context &Ctx) {
  const fltSemantics &Semantics = V->getType()->getFltSemantics();
  APInt Infinity = APFloat::getInf(Semantics).bitcastToAPInt();
  unsigned Width = Infinity.getBitWidth();
  const std::pair<FPClassTest, APInt> Starts[] = {
      {fcZero, APInt(Width, 0)},
      {fcSubnormal, APInt(Width, 1)},
      {fcNormal, APFloat::getSmallestNormalized(Semantics).bitcastToAPInt()},
      {fcInf, Infinity},
      {fcSNan, Infinity + 1},
      {fcQNan, APFloat::getQNaN(Semantics).bitcastToAPInt()},
      {fcNone, APInt::getSignMask(Width)}};

  // Under -ftz=1 the modern reader would make a flushing compare of this.
  Value *Bits = bitsOfFloat(B, V);
  if (!isa<Constant>(Bits) && Ctx.has(Erratum::RefoldedClassTest))
    Bits = opaque(B, Bits);
  Value *Magnitude = B.CreateAnd(Bits, APInt::getSignedMaxValue(Width));
  auto AnyOf = [&](FPClassTest Classes) {
    Value *Result = B.getFalse();
    for (size_t First = 0; First + 1 < std::size(Starts); ++First) {
      size_t End = First;
      while (Starts[End].first & Classes)
        ++End;
      if (End > First)
        Result = B.CreateOr(
            B.CreateICmpULT(
                B.CreateSub(Magnitude, B.getInt(Starts[First].second)),
                B.getInt(Starts[End].second - Starts[First].second)),
            Result);
      First = End;
    }
    return Result;
  };
  if (Test == fneg(Test))
    return AnyOf(Test);
  Value *IfNegative = AnyOf(Test & ~fcPositive),
        *IfPositive = AnyOf(Test & ~fcNegative);
  return B.CreateSelect(B.CreateIsNeg(Bits), IfNegative, IfPositive);
}

void nvvmify::lowerFloatBits(Module &M, Context &Ctx) {
  auto HasBits = [](Type *T) {
    return (isGPUFloat(T) || T->isFP128Ty()) && !T->isScalableTy();
  };
  // Class tests go first, so that a sign operation sees them as integer uses.
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (intrinsicOf(I) != Intrinsic::is_fpclass || I.getType()->isVectorTy() ||
        !HasBits(I.getOperand(0)->getType()))
      return nullptr;
    return lowerClassTest(
        B, I.getOperand(0),
        static_cast<FPClassTest>(
            cast<ConstantInt>(I.getOperand(1))->getZExtValue()),
        Ctx);
  });
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    return isSignOperation(I) && HasBits(I.getType()) ? lowerSign(B, I, Ctx)
                                                      : nullptr;
  });
}
