//===- LowerSmallFloats.cpp - half and bfloat -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The legacy reader has no bfloat, and half is not safe with it: it drops half
// arguments of calls, flushes halves along with floats, and at -O0 can't build
// a pair. nvcc gives libNVVM neither type, and nor do we, on either reader. The
// writer makes them integers, and their arithmetic is inline PTX where the arch
// has it, as in NVIDIA's own headers:
//
//   %r = fadd half %x, %y
//
// becomes
//
//   %bits = call i16 asm "add.rn.f16 $0, $1, $2;", "=h,h,h"(%x.bits, %y.bits)
//   %r = bitcast i16 %bits to half
//
// All else is computed in float. That has more than twice the precision of
// either type, so rounding the basic operations twice gives what rounding once
// would. That is not true of fma, nor of a conversion from double, which take
// more care.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/FloatBits.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Value *fromBFloat(IRBuilderBase &B, Value *V) {
  return B.CreateBitCast(
      B.CreateShl(B.CreateZExt(bitsOfFloat(B, V), B.getInt32Ty()), 16),
      B.getFloatTy());
}

static Value *toBFloat(IRBuilderBase &B, Value *V, unsigned SM) {
  if (V->getType()->isDoubleTy()) {
    if (SM >= 90)
      return inlinePTX(B, "cvt.rn.bf16.f64 $0, $1;", B.getBFloatTy(), V);
    Value *Nearest = B.CreateFPTrunc(V, B.getFloatTy());
    Value *Exact = B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
    Value *Rounded = B.CreateUnaryIntrinsic(
        Intrinsic::fabs, B.CreateFPExt(Nearest, B.getDoubleTy()));
    Value *Inexact = B.CreateFCmpONE(Exact, Rounded);
    V = roundToOdd(B, Nearest, Inexact, B.CreateFCmpOGT(Exact, Rounded));
  }
  if (SM >= 80)
    return inlinePTX(B, "cvt.rn.bf16.f32 $0, $1;", B.getBFloatTy(), V);
  // Adding just under half a unit, and the last bit kept, breaks ties to even.
  Value *Bits = bitsOfFloat(B, V);
  Value *Bias =
      B.CreateAdd(B.CreateAnd(B.CreateLShr(Bits, 16), 1), B.getInt32(0x7FFF));
  Value *Rounded =
      B.CreateTrunc(B.CreateLShr(B.CreateAdd(Bits, Bias), 16), B.getInt16Ty());
  return B.CreateBitCast(
      B.CreateSelect(B.CreateFCmpUNO(V, V), B.getInt16(0x7FFF), Rounded),
      B.getBFloatTy());
}

/// In double the product is exact, and Knuth's two-sum finds the sum's error.
static Value *exactFMA(IRBuilderBase &B, Instruction &I) {
  B.clearFastMathFlags();
  auto Wide = [&](unsigned Index) {
    return B.CreateFPExt(I.getOperand(Index), B.getDoubleTy());
  };
  Value *X = Wide(0), *Y = Wide(1), *Addend = Wide(2);
  Value *Product = B.CreateFMul(X, Y), *Sum = B.CreateFAdd(Product, Addend);
  Value *AddendPart = B.CreateFSub(Sum, Product);
  Value *ProductError = B.CreateFSub(Product, B.CreateFSub(Sum, AddendPart));
  Value *Error = B.CreateFAdd(ProductError, B.CreateFSub(Addend, AddendPart));
  Value *ErrorBits = bitsOfFloat(B, Error);
  Value *SameSign =
      B.CreateIsNotNeg(B.CreateXor(ErrorBits, bitsOfFloat(B, Sum)));
  Value *Inexact = B.CreateFCmpONE(Error, ConstantFP::getZero(B.getDoubleTy()));
  return B.CreateFPTrunc(roundToOdd(B, Sum, Inexact, SameSign), I.getType());
}

/// The operands of \p I. A change of sign becomes the instruction that ptxas
/// folds into its user.
static SmallVector<Value *> signedOperands(IRBuilderBase &B, Instruction &I) {
  SmallVector<Value *> Operands = argumentsOf(I);
  for (Value *&V : Operands)
    if (auto *Sign = dyn_cast<Instruction>(V);
        Sign &&
        (isa<UnaryOperator>(Sign) || intrinsicOf(*Sign) == Intrinsic::fabs))
      V = inlinePTX(B,
                    Twine(isa<UnaryOperator>(Sign) ? "neg." : "abs.") +
                        ptxFloatType(V->getType()) + " $0, $1;",
                    V->getType(), Sign->getOperand(0));
  return Operands;
}

static Value *inlineCompare(IRBuilderBase &B, FCmpInst &I) {
  // By predicate, but for those that are always false or always true.
  static constexpr StringLiteral Names[] = {
      "",    "eq",  "gt",  "ge",  "lt",  "le",  "ne",  "num",
      "nan", "equ", "gtu", "geu", "ltu", "leu", "neu", ""};
  StringRef Name = Names[I.getPredicate()];
  if (Name.empty())
    return B.getInt1(I.getPredicate() == FCmpInst::FCMP_TRUE);
  return B.CreateIsNotNull(
      inlinePTX(B,
                "{ .reg .pred %__p; setp." + Name + "." +
                    ptxFloatType(I.getOperand(0)->getType()) +
                    " %__p, $1, $2; selp.u16 $0, 1, 0, %__p; }",
                B.getInt16Ty(), signedOperands(B, I)));
}

static Value *inlineArithmetic(IRBuilderBase &B, Instruction &I, unsigned SM) {
  Type *T = I.getType();
  SmallVector<Value *> A = signedOperands(B, I);
  if (isa<BinaryOperator>(I) && (SM >= 90 || T->getScalarType()->isHalfTy()))
    // ptxas may fuse only what has no explicit rounding.
    return inlinePTX(B,
                     Twine(I.getOpcodeName() + 1) +
                         (I.hasAllowContract() ? "." : ".rn.") +
                         ptxFloatType(T) + " $0, $1, $2;",
                     T, A);
  if (I.getOpcode() == Instruction::FMul)
    A.push_back(ConstantFP::getNegativeZero(T));
  else if (isa<BinaryOperator>(I))
    A = {A[1],
         ConstantFP::get(T, I.getOpcode() == Instruction::FAdd ? 1.0 : -1.0),
         A[0]};
  return inlinePTX(B, "fma.rn." + ptxFloatType(T) + " $0, $1, $2, $3;", T, A);
}

static Value *computeInFloat(IRBuilderBase &B, Instruction &I) {
  SmallVector<Value *> Arguments = argumentsOf(I);
  for (Value *&V : Arguments)
    if (V->getType()->is16bitFPTy())
      V = B.CreateFPExt(V, B.getFloatTy());
  auto Widen = [&](Type *T) { return T->is16bitFPTy() ? B.getFloatTy() : T; };
  auto Narrow = [&](Value *V, Type *T) {
    return V->getType() == T ? V : B.CreateFPTrunc(V, T);
  };
  auto *Struct = dyn_cast<StructType>(I.getType());
  if (!Struct)
    return Narrow(rebuild(B, I, Widen(I.getType()), Arguments), I.getType());

  Value *Wide = rebuild(
      B, I,
      StructType::get(B.getContext(), map_to_vector(Struct->elements(), Widen)),
      Arguments);
  Value *Result = PoisonValue::get(Struct);
  for (auto [Index, Member] : enumerate(Struct->elements()))
    Result = B.CreateInsertValue(
        Result, Narrow(B.CreateExtractValue(Wide, Index), Member), Index);
  return Result;
}

static Value *lowerSmallFloat(Instruction &I, IRBuilderBase &B, Context &Ctx) {
  unsigned SM = Ctx.Target.number();
  if (I.getNumOperands() == 0)
    return nullptr;
  Value *First = I.getOperand(0);
  Type *T = First->getType();
  if (isa<FPTruncInst>(I) && I.getType()->isBFloatTy() && isGPUFloat(T))
    return toBFloat(B, First, SM);
  if (isa<FPExtInst>(I) && T->isBFloatTy())
    return B.CreateFPExt(fromBFloat(B, First), I.getType());
  if (isa<FPTruncInst>(I) && I.getType()->isHalfTy() && isGPUFloat(T))
    return inlinePTX(B, "cvt.rn.f16." + ptxFloatType(T) + " $0, $1;",
                     I.getType(), First);
  if (isa<FPExtInst>(I) && T->isHalfTy())
    return B.CreateFPExt(
        inlinePTX(B, "cvt.f32.f16 $0, $1;", B.getFloatTy(), First),
        I.getType());

  // Operations on the sign and class work on bits, later.
  Intrinsic::ID ID = intrinsicOf(I);
  bool IsMath =
      ID && !Intrinsic::isTargetIntrinsic(ID) &&
      cast<CallInst>(I).doesNotAccessMemory() &&
      !is_contained(
          {Intrinsic::fabs, Intrinsic::copysign, Intrinsic::is_fpclass}, ID);
  if (!T->getScalarType()->is16bitFPTy() || T->isScalableTy() ||
      !(IsMath || isa<BinaryOperator, FCmpInst>(I)))
    return nullptr;

  if (ID == Intrinsic::fmuladd && Ctx.Opts.FMA == false)
    return B.CreateFAdd(B.CreateFMul(First, I.getOperand(1)), I.getOperand(2));
  if (ID == Intrinsic::fmuladd)
    return B.CreateFMA(First, I.getOperand(1), I.getOperand(2));

  bool IsHalf = T->getScalarType()->isHalfTy();
  bool IsBasic =
      ID == Intrinsic::fma ||
      is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                   I.getOpcode());
  if (SM >= (IsHalf ? 53 : 80) && IsBasic && T->getPrimitiveSizeInBits() <= 32)
    return inlineArithmetic(B, I, SM);
  if (SM >= (IsHalf ? 53 : 90) && isa<FCmpInst>(I) && !T->isVectorTy())
    return inlineCompare(B, cast<FCmpInst>(I));
  if (T->isVectorTy())
    return IsBasic ? splitElementwise(B, I) : nullptr;
  return ID == Intrinsic::fma ? exactFMA(B, I) : computeInFloat(B, I);
}

void nvvmify::lowerSmallFloats(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return lowerSmallFloat(I, B, Ctx);
  });
}
