//===- SplitVectors.cpp - Vector arithmetic, by element -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A GPU thread computes on scalars, and on pairs of 16-bit floats. Splitting
// here lets every later lowering deal with those alone:
//
//   %r = add <2 x i32> %v, <i32 1, i32 2>
//
// becomes
//
//   %a = extractelement <2 x i32> %v, i64 0
//   %x = add i32 %a, 1
//   %t = insertelement <2 x i32> poison, i32 %x, i64 0
//   ...                       ; the same for element 1
//
// Loads, stores, phis and shuffles keep their vectors, which is where they pay.
// But vectors of i1 and of other odd widths are bit-packed in memory, so they
// are loaded and stored as one integer.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool isElementwise(const Instruction &I) {
  if (Intrinsic::ID ID = intrinsicOf(I))
    return isTriviallyScalarizable(ID, nullptr) ||
           is_contained({Intrinsic::clmul, Intrinsic::fptrunc_round,
                         Intrinsic::lround, Intrinsic::llround,
                         Intrinsic::sdiv_fix, Intrinsic::sdiv_fix_sat,
                         Intrinsic::udiv_fix, Intrinsic::udiv_fix_sat,
                         Intrinsic::ldexp, Intrinsic::modf, Intrinsic::sincos,
                         Intrinsic::sincospi, Intrinsic::sshl_sat,
                         Intrinsic::ushl_sat},
                        ID);
  if (const auto *Select = dyn_cast<SelectInst>(&I))
    return Select->getCondition()->getType()->isVectorTy();
  return isa<BinaryOperator, UnaryOperator, CmpInst, GetElementPtrInst,
             FreezeInst>(I) ||
         (I.isCast() && !isa<BitCastInst>(I));
}

/// Whether PTX does \p I on two 16-bit floats at once, on some arch.
static bool hasPairedForm(const Instruction &I) {
  return I.getType()->getScalarType()->is16bitFPTy() &&
         (is_contained<unsigned>({Instruction::FAdd, Instruction::FSub,
                                  Instruction::FMul, Instruction::FNeg},
                                 I.getOpcode()) ||
          is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::fabs,
                        Intrinsic::minnum, Intrinsic::maxnum,
                        Intrinsic::minimum, Intrinsic::maximum,
                        Intrinsic::minimumnum, Intrinsic::maximumnum},
                       intrinsicOf(I)));
}

static Type *integerFor(Type *T) {
  return Type::getIntNTy(T->getContext(), T->getPrimitiveSizeInBits());
}

/// Whether a cast of \p T to an integer must be built from the elements. Given
/// a cast to, say, i192, the modern reader may see a vector of i24 in the
/// result and misplace its elements.
static bool needsPacking(Type *T, const Context &Ctx) {
  return isIrregularVector(T) ||
         (isa<FixedVectorType>(T) && !T->isPtrOrPtrVectorTy() &&
          !isPowerOf2_64(T->getPrimitiveSizeInBits()) &&
          Ctx.has(Erratum::OddVectorElements));
}

static Value *pack(IRBuilderBase &B, Value *V, const Context &Ctx) {
  Type *T = V->getType(), *Whole = integerFor(T);
  if (!needsPacking(T, Ctx))
    return B.CreateBitCast(V, Whole);
  Value *Bits = Constant::getNullValue(Whole);
  for (unsigned Lane : seq(cast<FixedVectorType>(T)->getNumElements())) {
    // One poison element must not spoil the others in memory.
    Value *Element =
        B.CreateBitCast(elementOf(B, V, Lane), integerFor(T->getScalarType()));
    if (isa<UndefValue>(Element))
      continue;
    Bits = B.CreateOr(B.CreateShl(B.CreateZExt(Element, Whole),
                                  uint64_t{Lane} * T->getScalarSizeInBits()),
                      Bits);
  }
  return Bits;
}

static Value *unpack(IRBuilderBase &B, Value *Bits, Type *T) {
  if (!isIrregularVector(T))
    return B.CreateBitCast(Bits, T);
  Value *Result = PoisonValue::get(T);
  for (unsigned Lane : seq(cast<FixedVectorType>(T)->getNumElements())) {
    Value *Element = B.CreateTrunc(
        B.CreateLShr(Bits, uint64_t{Lane} * T->getScalarSizeInBits()),
        integerFor(T->getScalarType()));
    Result = B.CreateInsertElement(
        Result, B.CreateBitCast(Element, T->getScalarType()), Lane);
  }
  return Result;
}

/// Erratum::VariableLane: the modern reader crashes on a variable index into a
/// loaded vector. Selects also make code faster, as libNVVM would put the
/// vector on the stack.
static Value *lowerVariableIndex(IRBuilderBase &B, Instruction &I) {
  Value *Vector = I.getOperand(0),
        *Index = I.getOperand(I.getNumOperands() - 1);
  auto *T = dyn_cast<FixedVectorType>(Vector->getType());
  if (!T)
    return nullptr;
  if (auto *Known = dyn_cast<ConstantInt>(Index))
    return Known->getValue().uge(T->getNumElements()) ? nothing(I) : nullptr;
  Index = B.CreateZExtOrTrunc(Index, B.getInt32Ty());
  Value *Result = isa<InsertElementInst>(I) ? PoisonValue::get(T) : nullptr;
  for (unsigned Lane : seq(T->getNumElements())) {
    Value *Element = elementOf(B, Vector, Lane),
          *IsLane = B.CreateICmpEQ(Index, B.getInt32(Lane));
    if (isa<InsertElementInst>(I))
      Result = B.CreateInsertElement(
          Result, B.CreateSelect(IsLane, I.getOperand(1), Element), Lane);
    else
      Result = Result ? B.CreateSelect(IsLane, Element, Result) : Element;
  }
  return Result;
}

/// Erratum::ByteOfWords: when it extracts a byte from words that were cast to a
/// vector of bytes, the legacy reader can leave the next byte in the same
/// register. It makes such casts itself, of loads of more than four bytes.
/// Shifts are safe.
static Value *byteOfWords(IRBuilderBase &B, ExtractElementInst &I) {
  auto *Index = dyn_cast<ConstantInt>(I.getIndexOperand());
  auto *T = dyn_cast<FixedVectorType>(I.getVectorOperandType());
  if (!Index || !T || !I.getType()->isIntegerTy(8) ||
      Index->uge(T->getNumElements()))
    return nullptr;
  Value *Bytes = I.getVectorOperand();
  unsigned Lane = Index->getZExtValue(), Lanes = T->getNumElements();
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(Bytes);
      Shuffle && Shuffle->getMaskValue(Lane) >= 0) {
    Lane = Shuffle->getMaskValue(Lane);
    Lanes = cast<FixedVectorType>(Shuffle->getOperand(0)->getType())
                ->getNumElements();
    return B.CreateExtractElement(Shuffle->getOperand(Lane / Lanes),
                                  Lane % Lanes);
  }

  unsigned Words = divideCeil(Lanes, 4);
  if (auto *Cast = dyn_cast<BitCastInst>(Bytes); Cast && Lanes % 4 == 0) {
    Bytes = Cast->getOperand(0);
  } else if (!isa<LoadInst, BitCastInst>(Bytes) || Words == 1) {
    return nullptr;
  } else if (Lanes % 4) {
    Bytes = B.CreateShuffleVector(Bytes, Constant::getNullValue(T),
                                  createSequentialMask(0, 4 * Words, 0));
  }
  Value *Word =
      Words == 1 ? B.CreateBitCast(Bytes, B.getInt32Ty())
                 : elementOf(B,
                             B.CreateBitCast(Bytes, FixedVectorType::get(
                                                        B.getInt32Ty(), Words)),
                             Lane / 4);
  return B.CreateTrunc(B.CreateLShr(Word, uint64_t{Lane} % 4 * 8), I.getType());
}

static Value *splitVector(Instruction &I, IRBuilderBase &B,
                          const Context &Ctx) {
  Type *T = I.getType();
  if (auto *Extract = dyn_cast<ExtractElementInst>(&I);
      Extract && Ctx.has(Erratum::ByteOfWords))
    if (Value *Byte = byteOfWords(B, *Extract))
      return Byte;
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return Ctx.has(Erratum::VariableLane) ? lowerVariableIndex(B, I) : nullptr;
  if (isa<BitCastInst>(I) &&
      (isIrregularVector(T) || isIrregularVector(I.getOperand(0)->getType())))
    return unpack(B, pack(B, I.getOperand(0), Ctx), T);
  if (isa<BitCastInst>(I) && T->isIntegerTy() &&
      needsPacking(I.getOperand(0)->getType(), Ctx))
    return pack(B, I.getOperand(0), Ctx);
  if (isa<LoadInst, StoreInst>(I) && isIrregularVector(getLoadStoreType(&I)) &&
      Ctx.has(Erratum::BitPackedVector)) {
    I.dropUnknownNonDebugMetadata();
    if (isa<LoadInst>(I))
      return unpack(B, rebuild(B, I, integerFor(T), I.getOperand(0)), T);
    return rebuild(B, I, T, {pack(B, I.getOperand(0), Ctx), I.getOperand(1)});
  }

  if (T->isStructTy() && T->getStructNumElements() && intrinsicOf(I))
    T = T->getStructElementType(0);
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (!Vector || !isElementwise(I))
    return nullptr;
  if (!hasPairedForm(I))
    return splitElementwise(B, I);
  return Vector->getNumElements() == 2 ? nullptr : splitElementwise(B, I, 2);
}

void nvvmify::splitVectors(Module &M, Context &Ctx) {
  expandConstants(M, [](const ConstantExpr &CE) {
    return CE.getType()->isVectorTy() ||
           CE.getOperand(0)->getType()->isVectorTy();
  });
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return splitVector(I, B, Ctx);
  });
}
