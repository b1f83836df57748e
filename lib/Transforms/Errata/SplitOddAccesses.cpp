//===- SplitOddAccesses.cpp - Accesses of odd width or alignment ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// NVIDIA's compilers get some loads and stores wrong when they are whole. These
// are made of the bytes, halfwords and words that they would end up as anyway:
//
//   store i24 %x, ptr %p, align 4
//
// becomes
//
//   store i16 %x.low, ptr %p, align 4
//   store i8 %x.high, ptr %p.plus.2, align 2
//
// - Erratum::OddWidthAccess: the modern reader gives a small variable the type
//   of its only accesses, and then declares it in PTX as, say, `.u36`. It also
//   crashes on an i96 or an i256 in a byval argument.
// - Erratum::ReadOnlyBool: the legacy reader branches on the byte that it loads
//   for a read-only i1, as if that were a predicate.
// - Erratum::LoadInHalfwords: ptxas can mix up the halfwords of a 64-bit value
//   that is loaded in pieces.
// - Erratum::WideVolatile: a 128-bit access is not volatile in the PTX.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Initializers.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool isLoadedInHalfwords(const Instruction &I) {
  return isa<LoadInst>(I) && getLoadStoreAlignment(&I) < 4 &&
         I.getDataLayout().getTypeStoreSize(I.getType()).getKnownMinValue() > 4;
}

static bool hasOddWidth(IntegerType *T, const Context &Ctx) {
  if (T->isIntegerTy(1))
    return Ctx.has(Erratum::ReadOnlyBool);
  return !isPlainData(T) && !T->isIntegerTy(128) &&
         Ctx.has(Erratum::OddWidthAccess);
}

/// Accesses \p T in pieces of at most \p Word bytes.
static Value *splitInteger(IRBuilderBase &B, Instruction &I, IntegerType *T,
                           unsigned Word) {
  unsigned Size = divideCeil(T->getBitWidth(), 8);
  bool IsHuge = T->getBitWidth() > MaxSplitBits;
  if (IsHuge && T->getBitWidth() % 64 == 0)
    return nullptr;
  auto Step = [&](unsigned Offset) {
    unsigned Left = Size - Offset;
    return IsHuge && Left >= 8 ? Left / 8 * 8 : std::min(bit_floor(Left), Word);
  };

  Type *Whole =
      B.getIntNTy(Size < 8 ? PowerOf2Ceil(Size * 8) : alignTo(Size * 8, 64));
  bool IsLoad = isa<LoadInst>(I);
  Value *Bits = IsLoad ? Constant::getNullValue(Whole)
                       : B.CreateZExt(I.getOperand(0), Whole);
  for (unsigned Offset = 0; Offset < Size; Offset += Step(Offset)) {
    Type *Piece = B.getIntNTy(8 * Step(Offset));
    Value *Address = B.CreateConstInBoundsGEP1_32(
        B.getInt8Ty(), getLoadStorePointerOperand(&I), Offset);
    Align A = commonAlignment(getLoadStoreAlignment(&I), Offset);
    uint64_t Shift = uint64_t{8} * Offset;
    if (!IsLoad) {
      B.CreateAlignedStore(B.CreateTrunc(B.CreateLShr(Bits, Shift), Piece),
                           Address, A, I.isVolatile());
      continue;
    }
    Value *V = B.CreateAlignedLoad(Piece, Address, A, I.isVolatile());
    // libNVVM would go back to inserting each halfword into 64 bits.
    if (Word == 4 && Piece->isIntegerTy(32))
      V = opaque(B, V);
    Bits = B.CreateOr(B.CreateShl(B.CreateZExt(V, Whole), Shift), Bits);
  }
  return IsLoad ? B.CreateTrunc(Bits, T) : nothing(I);
}

static Value *splitAccess(Instruction &I, IRBuilderBase &B,
                          const Context &Ctx) {
  if (!isa<LoadInst, StoreInst>(I) || I.isAtomic())
    return nullptr;
  Type *T = getLoadStoreType(&I);
  bool InHalfwords =
      isLoadedInHalfwords(I) && Ctx.has(Erratum::LoadInHalfwords);
  bool LosesVolatile = I.isVolatile() &&
                       (T->isIntegerTy(128) || T->isFP128Ty()) &&
                       Ctx.has(Erratum::WideVolatile);
  if (LosesVolatile && T->isFP128Ty())
    return isa<LoadInst>(I)
               ? B.CreateBitCast(
                     rebuild(B, I, B.getInt128Ty(), I.getOperand(0)), T)
               : rebuild(B, I, B.getVoidTy(),
                         {B.CreateBitCast(I.getOperand(0), B.getInt128Ty()),
                          I.getOperand(1)});
  if (auto *Integer = dyn_cast<IntegerType>(T);
      Integer && (InHalfwords || LosesVolatile || hasOddWidth(Integer, Ctx)))
    return splitInteger(B, I, Integer, InHalfwords ? 4 : 8);
  if (!InHalfwords)
    return nullptr;

  auto Load = [&](Type *Piece, unsigned Index) {
    return B.CreateAlignedLoad(
        Piece, B.CreateConstInBoundsGEP1_32(Piece, I.getOperand(0), Index),
        getLoadStoreAlignment(&I), I.isVolatile());
  };
  if (T->isDoubleTy())
    return B.CreateBitCast(Load(B.getInt64Ty(), 0), T);
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (!Vector || !is_contained({32U, 64U}, T->getScalarSizeInBits()))
    return nullptr;
  Value *Result = PoisonValue::get(T);
  for (unsigned Lane : seq(Vector->getNumElements()))
    Result = B.CreateInsertElement(Result, Load(Vector->getElementType(), Lane),
                                   Lane);
  return Result;
}

void nvvmify::splitOddAccesses(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) {
    return splitAccess(I, B, Ctx);
  });
}
