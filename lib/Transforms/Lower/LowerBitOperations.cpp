//===- LowerBitOperations.cpp - Counting and moving bits ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// At 32 and 64 bits, libNVVM can count bits, reverse them, and do a funnel
// shift by a constant. Other widths are built from those:
//
//   %r = call i8 @llvm.ctpop.i8(i8 %x)
//
// becomes
//
//   %wide = zext i8 %x to i32
//   %n = call i32 @llvm.ctpop.i32(i32 %wide)
//   %r = trunc i32 %n to i8
//
// Two steps here make code faster: a byte swap becomes PTX's prmt, and a funnel
// shift by a variable its shf.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Counts or reverses bits, at a native width or in two halves.
static Value *lowerBitOperation(IRBuilderBase &B, Intrinsic::ID ID, Value *V) {
  Type *T = V->getType();
  unsigned Width = widthOf(V);
  auto Apply = [&](Value *X) {
    return ID == Intrinsic::ctlz || ID == Intrinsic::cttz
               ? B.CreateBinaryIntrinsic(ID, X, B.getFalse())
               : B.CreateUnaryIntrinsic(ID, X);
  };
  bool Reverses = ID == Intrinsic::bswap || ID == Intrinsic::bitreverse;
  // libNVVM would swap bytes with seven shifts and masks.
  if (ID == Intrinsic::bswap && Width <= 32)
    return B.CreateTrunc(
        B.CreateIntrinsic(Intrinsic::nvvm_prmt,
                          {B.CreateZExt(V, B.getInt32Ty()), B.getInt32(0),
                           B.getInt32(Width == 32 ? 0x0123 : 0x4401)}),
        T);
  if (Width < 64) {
    Value *Wide = B.CreateZExt(V, B.getIntNTy(Width < 32 ? 32 : 64));
    unsigned Extra = widthOf(Wide) - Width;
    Wide = Apply(ID == Intrinsic::cttz ? B.CreateOr(Wide, uint64_t{1} << Width)
                                       : Wide);
    if (ID == Intrinsic::ctlz)
      Wide = B.CreateSub(Wide, ConstantInt::get(Wide->getType(), Extra));
    return B.CreateTrunc(Reverses ? B.CreateLShr(Wide, Extra) : Wide, T);
  }

  unsigned LowWidth = PowerOf2Ceil(Width) / 2, HighWidth = Width - LowWidth;
  Value *Low = B.CreateTrunc(V, B.getIntNTy(LowWidth));
  Value *High =
      B.CreateTrunc(B.CreateLShr(V, LowWidth), B.getIntNTy(HighWidth));
  Type *Part = Reverses ? T : B.getInt32Ty();
  Value *OfLow = B.CreateZExtOrTrunc(Apply(Low), Part),
        *OfHigh = B.CreateZExtOrTrunc(Apply(High), Part);
  if (Reverses)
    return B.CreateOr(B.CreateShl(OfLow, HighWidth), OfHigh);
  Value *Count = B.CreateAdd(OfLow, OfHigh);
  if (ID != Intrinsic::ctpop)
    Count = B.CreateSelect(B.CreateIsNull(ID == Intrinsic::ctlz ? High : Low),
                           Count, ID == Intrinsic::ctlz ? OfHigh : OfLow);
  return B.CreateZExt(Count, T);
}

/// \p V modulo its own width. Wide division is gone by now, so this goes a word
/// at a time.
static Value *moduloWidth(IRBuilderBase &B, Value *V) {
  unsigned Width = widthOf(V);
  if (isPowerOf2_32(Width))
    return B.CreateAnd(V, Width - 1);
  if (Width < 64)
    return B.CreateURem(V, ConstantInt::get(V->getType(), Width));
  Value *Rest = B.getInt64(0);
  for (uint64_t Word : reverse(seq<uint64_t>(divideCeil(Width, 32)))) {
    Value *Digit = B.CreateTrunc(B.CreateLShr(V, 32 * Word), B.getInt32Ty());
    Rest = B.CreateShl(Rest, 32);
    Rest = B.CreateURem(B.CreateOr(B.CreateZExt(Digit, B.getInt64Ty()), Rest),
                        B.getInt64(Width));
  }
  return B.CreateZExt(Rest, V->getType());
}

static Value *lowerFunnelShift(IRBuilderBase &B, bool IsLeft, Value *High,
                               Value *Low, Value *Amount) {
  unsigned Width = widthOf(High);
  if (Width == 1)
    return IsLeft ? High : Low;
  Amount = moduloWidth(B, Amount);
  // Shifting in two steps keeps each amount below the width.
  Value *Rest =
      B.CreateSub(ConstantInt::get(Amount->getType(), Width - 1), Amount);
  High = IsLeft ? B.CreateShl(High, Amount)
                : B.CreateShl(B.CreateShl(High, 1), Rest);
  return B.CreateOr(High, IsLeft ? B.CreateLShr(B.CreateLShr(Low, 1), Rest)
                                 : B.CreateLShr(Low, Amount));
}

/// A funnel shift of 32 or 64 bits by a variable amount. At 32 bits libNVVM
/// would take six instructions, and at 64 it has Erratum::RotateByLargeAmount.
static Value *shiftWords(IRBuilderBase &B, Instruction &I) {
  bool IsLeft = intrinsicOf(I) == Intrinsic::fshl;
  Type *Word = B.getInt32Ty();
  Value *Amount = B.CreateTrunc(I.getOperand(2), Word);
  auto Shift = [&](Value *High, Value *Low) {
    return inlinePTX(
        B, Twine(IsLeft ? "shf.l" : "shf.r") + ".wrap.b32 $0, $1, $2, $3;",
        Word, {Low, High, Amount});
  };
  if (I.getType() == Word)
    return Shift(I.getOperand(0), I.getOperand(1));

  // The result comes from three neighbours among the four words.
  SmallVector<Value *, 4> Words;
  for (Value *V : {I.getOperand(0), I.getOperand(1)})
    for (unsigned Bits : {32, 0})
      Words.push_back(B.CreateTrunc(B.CreateLShr(V, Bits), Word));
  Value *IsFar = B.CreateIsNotNull(B.CreateAnd(Amount, 32));
  for (unsigned Index : seq(3))
    Words[Index] =
        B.CreateSelect(IsFar, Words[Index + IsLeft], Words[Index + !IsLeft]);
  Value *High =
      B.CreateShl(B.CreateZExt(Shift(Words[0], Words[1]), I.getType()), 32);
  return B.CreateOr(High, B.CreateZExt(Shift(Words[1], Words[2]), I.getType()));
}

static Value *lowerBits(Instruction &I, IRBuilderBase &B, const Context &Ctx) {
  if (!I.getType()->isIntegerTy())
    return nullptr;

  switch (Intrinsic::ID ID = intrinsicOf(I)) {
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
  case Intrinsic::ctlz:
  case Intrinsic::ctpop:
  case Intrinsic::cttz:
    return isNativeIntrinsic(cast<CallInst>(I))
               ? nullptr
               : lowerBitOperation(B, ID, I.getOperand(0));
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (!isNativeIntrinsic(cast<CallInst>(I)))
      return lowerFunnelShift(B, ID == Intrinsic::fshl, I.getOperand(0),
                              I.getOperand(1), I.getOperand(2));
    if (I.getType()->isIntegerTy(64) && !Ctx.has(Erratum::RotateByLargeAmount))
      return nullptr;
    if (auto *Amount = dyn_cast<ConstantInt>(I.getOperand(2))) {
      I.setOperand(2, ConstantInt::get(I.getType(),
                                       Amount->getValue().urem(widthOf(&I))));
      return nullptr;
    }
    return shiftWords(B, I);
  default:
    return nullptr;
  }
}

void nvvmify::lowerBitOperations(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return lowerBits(I, B, Ctx);
  });
}
