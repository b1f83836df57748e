//===- LowerMemoryIntrinsics.cpp - memcpy and its kin ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM has plain memcpy, memmove and memset. The other forms become those,
// or loops.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace nvvmify;

static Value *toGeneric(IRBuilderBase &B, Value *Pointer) {
  return B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
}

static Value *lowerPlain(IRBuilderBase &B, MemIntrinsic &I) {
  auto *Transfer = dyn_cast<MemTransferInst>(&I);
  unsigned To = I.getDestAddressSpace();
  unsigned From = Transfer ? Transfer->getSourceAddressSpace() : To;
  // libNVVM's memmove compares its pointers, so they need one type.
  bool NeedsGeneric = To == ClusterSpace || From == ClusterSpace ||
                      (isa<MemMoveInst>(I) && To != From);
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
  return B.CreateMemTransferInst(
      isa<MemMoveInst>(I) ? Intrinsic::memmove : Intrinsic::memcpy, Destination,
      I.getDestAlign(), Pointer(Transfer->getRawSource()),
      Transfer->getSourceAlign(), Length, I.isVolatile());
}

static Value *lowerElementAtomic(IRBuilderBase &B, AnyMemIntrinsic &I) {
  unsigned Size = I.getElementSizeInBytes();
  Type *Element = B.getIntNTy(Size * 8);
  Value *Length = B.CreateZExtOrTrunc(I.getLength(), B.getInt64Ty());
  Value *To = toGeneric(B, I.getRawDest());
  auto *Transfer = dyn_cast<AnyMemTransferInst>(&I);
  Value *From = Transfer ? toGeneric(B, Transfer->getRawSource()) : nullptr;
  Value *Backwards =
      isa<AnyMemMoveInst>(I) ? B.CreateICmpUGT(To, From) : nullptr;

  buildLoop(B, B.getInt64(0), Length, B.getInt64(Size), [&](Value *Offset) {
    if (Backwards)
      Offset = B.CreateSelect(
          Backwards, B.CreateSub(B.CreateSub(Length, Offset), B.getInt64(Size)),
          Offset);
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

void nvvmify::lowerMemoryIntrinsics(Module &M, Context &) {
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    if (auto *Plain = dyn_cast<MemIntrinsic>(&I))
      return lowerPlain(B, *Plain);
    if (auto *Pattern = dyn_cast<MemSetPatternInst>(&I)) {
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
