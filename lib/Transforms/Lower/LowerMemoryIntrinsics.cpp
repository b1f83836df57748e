//===- LowerMemoryIntrinsics.cpp - memcpy and its kin ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM has plain memcpy and memset. The other forms become those, or loops:
//
//   call void @llvm.memset.inline.p0.i16(ptr %p, i8 0, i16 9, i1 false)
//
// becomes
//
//   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 9, i1 false)
//
// libNVVM's memmove has a fault, so a short one becomes loads followed by
// stores, and a long one a loop that runs in the safe direction.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace nvvmify;

static Value *toGeneric(IRBuilderBase &B, Value *Pointer) {
  return B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
}

/// The widest access that suits both ends of \p Move and its length.
static Type *elementFor(MemMoveInst &Move) {
  Align A = std::min({Move.getDestAlign().valueOrOne(),
                      Move.getSourceAlign().valueOrOne(), Align(8)});
  unsigned Zeros = computeKnownBits(Move.getLength(), Move.getDataLayout())
                       .countMinTrailingZeros();
  return Type::getIntNTy(Move.getContext(), 8U << std::min(Log2(A), Zeros));
}

/// Builds a loop over the offsets of the elements that \p I touches, in an
/// order that reads each before it is overwritten.
static void forEachOffset(IRBuilderBase &B, AnyMemIntrinsic &I, uint64_t Size,
                          function_ref<void(Value *)> Body) {
  Value *Length = B.CreateZExtOrTrunc(I.getLength(), B.getInt64Ty());
  Value *Backwards = nullptr;
  if (auto *Move = dyn_cast<AnyMemMoveInst>(&I)) {
    Value *To = Move->getRawDest(), *From = Move->getRawSource();
    if (To->getType() != From->getType()) {
      To = toGeneric(B, To);
      From = toGeneric(B, From);
    }
    Backwards = B.CreateICmpUGT(To, From);
  }
  buildLoop(B, B.getInt64(0), Length, B.getInt64(Size), [&](Value *Offset) {
    if (Backwards)
      Offset = B.CreateSelect(
          Backwards, B.CreateSub(B.CreateSub(Length, Offset), B.getInt64(Size)),
          Offset);
    Body(Offset);
  });
}

static Value *lowerMove(IRBuilderBase &B, MemMoveInst &Move) {
  Value *To = Move.getRawDest(), *From = Move.getRawSource();
  const Value *ToObject = getUnderlyingObject(To),
              *FromObject = getUnderlyingObject(From);
  // Nothing is written to constant memory, so what lies there can't overlap.
  if (Move.getSourceAddressSpace() == ConstantSpace ||
      (ToObject != FromObject && isIdentifiedObject(ToObject) &&
       isIdentifiedObject(FromObject)))
    return B.CreateMemCpy(To, Move.getDestAlign(), From, Move.getSourceAlign(),
                          Move.getLength(), Move.isVolatile());

  Type *Element = elementFor(Move);
  uint64_t Size = Element->getIntegerBitWidth() / 8;
  auto Load = [&](Value *Offset) {
    return B.CreateAlignedLoad(Element, B.CreatePtrAdd(From, Offset),
                               Align(Size), Move.isVolatile());
  };
  auto Store = [&](Value *V, Value *Offset) {
    B.CreateAlignedStore(V, B.CreatePtrAdd(To, Offset), Align(Size),
                         Move.isVolatile());
  };
  constexpr uint64_t MaxInRegisters = 32;
  std::optional<APInt> Length = Move.getLengthInBytes();
  if (!Length || Length->ugt(MaxInRegisters * Size)) {
    forEachOffset(B, cast<AnyMemIntrinsic>(Move), Size,
                  [&](Value *Offset) { Store(Load(Offset), Offset); });
    return nothing(Move);
  }
  SmallVector<Value *> Values;
  for (uint64_t Index : seq(Length->getZExtValue() / Size))
    Values.push_back(Load(B.getInt64(Index * Size)));
  for (auto [Index, V] : enumerate(Values))
    Store(V, B.getInt64(Index * Size));
  return nothing(Move);
}

static Value *lowerPlain(IRBuilderBase &B, MemIntrinsic &I) {
  auto *Transfer = dyn_cast<MemTransferInst>(&I);
  unsigned To = I.getDestAddressSpace();
  unsigned From = Transfer ? Transfer->getSourceAddressSpace() : To;
  bool NeedsGeneric = To == ClusterSpace || From == ClusterSpace;
  Value *Length = I.getLength();
  bool IsUsualLength =
      Length->getType()->isIntegerTy(32) || Length->getType()->isIntegerTy(64);
  if (!NeedsGeneric && IsUsualLength && !I.isForceInlined())
    return nullptr;

  if (!IsUsualLength)
    Length = B.CreateZExtOrTrunc(Length, B.getInt64Ty());
  auto Pointer = [&](Value *V) { return NeedsGeneric ? toGeneric(B, V) : V; };
  Value *Destination = Pointer(I.getRawDest());
  if (!Transfer)
    return B.CreateMemSet(Destination, cast<MemSetInst>(I).getValue(), Length,
                          I.getDestAlign(), I.isVolatile());
  return B.CreateMemCpy(Destination, I.getDestAlign(),
                        Pointer(Transfer->getRawSource()),
                        Transfer->getSourceAlign(), Length, I.isVolatile());
}

static Value *lowerElementAtomic(IRBuilderBase &B, AnyMemIntrinsic &I) {
  unsigned Size = I.getElementSizeInBytes();
  Type *Element = B.getIntNTy(Size * 8);
  Value *To = toGeneric(B, I.getRawDest());
  auto *Transfer = dyn_cast<AnyMemTransferInst>(&I);
  Value *From = Transfer ? toGeneric(B, Transfer->getRawSource()) : nullptr;
  forEachOffset(B, I, Size, [&](Value *Offset) {
    Value *V = nullptr;
    if (From) {
      V = B.CreateAlignedLoad(Element, B.CreatePtrAdd(From, Offset),
                              Align(Size));
      cast<LoadInst>(V)->setAtomic(AtomicOrdering::Unordered);
    } else {
      V = B.CreateMul(B.CreateZExt(cast<AnyMemSetInst>(I).getValue(), Element),
                      B.getInt(APInt::getSplat(Size * 8, APInt(8, 1))));
    }
    B.CreateAlignedStore(V, B.CreatePtrAdd(To, Offset), Align(Size))
        ->setAtomic(AtomicOrdering::Unordered);
  });
  return nothing(I);
}

void nvvmify::lowerMemoryIntrinsics(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (auto *Move = dyn_cast<MemMoveInst>(&I))
      return Ctx.has(Erratum::MemMoveOddLength) ? lowerMove(B, *Move) : nullptr;
    if (auto *Plain = dyn_cast<MemIntrinsic>(&I))
      return lowerPlain(B, *Plain);
    if (auto *Pattern = dyn_cast<MemSetPatternInst>(&I)) {
      // The expansion moves the rest of its block.
      splitOffHead(*I.getNextNode(), "pattern.end");
      expandMemSetPatternAsLoop(Pattern);
      return nothing(I);
    }
    if (auto *Atomic = dyn_cast<AnyMemIntrinsic>(&I))
      return lowerElementAtomic(B, *Atomic);
    if (intrinsicOf(I) == Intrinsic::load_relative) {
      Value *Base = I.getOperand(0);
      return B.CreatePtrAdd(
          Base,
          B.CreateLoad(B.getInt32Ty(), B.CreatePtrAdd(Base, I.getOperand(1))));
    }
    if (intrinsicOf(I) == Intrinsic::ptrmask && !I.getType()->isScalableTy()) {
      Value *Address =
          B.CreatePtrToInt(I.getOperand(0), I.getOperand(1)->getType());
      return B.CreatePtrAdd(
          I.getOperand(0),
          B.CreateSub(B.CreateAnd(Address, I.getOperand(1)), Address));
    }
    return nullptr;
  });
}
