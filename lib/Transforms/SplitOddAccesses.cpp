//===- SplitOddAccesses.cpp - Loads and stores of odd widths --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The modern reader gives a small variable the type of its only accesses, and
// then declares it in PTX as, say, `.u36`. Under LTO it crashes on an i96 in a
// byval argument. The legacy reader branches on the byte that it loads for a
// read-only i1, as if that were a predicate. So an access of an odd width is
// made of the bytes, halfwords and words that it would end up as anyway.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Initializers.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static Value *splitAccess(Instruction &I, IRBuilderBase &B) {
  if (!isa<LoadInst, StoreInst>(I) || I.isAtomic())
    return nullptr;
  auto *T = dyn_cast<IntegerType>(getLoadStoreType(&I));
  if (!T || T->getBitWidth() % 64 == 0 || isPlainData(T))
    return nullptr;

  unsigned Size = divideCeil(T->getBitWidth(), 8);
  Type *Whole =
      B.getIntNTy(Size < 8 ? PowerOf2Ceil(Size * 8) : alignTo(Size * 8, 64));
  auto Step = [&](unsigned Offset) {
    unsigned Left = Size - Offset;
    return Left >= 8 ? Left / 8 * 8 : bit_floor(Left);
  };
  bool IsLoad = isa<LoadInst>(I);
  Value *Bits = IsLoad ? Constant::getNullValue(Whole)
                       : B.CreateZExt(I.getOperand(0), Whole);
  for (unsigned Offset = 0; Offset < Size; Offset += Step(Offset)) {
    Type *Piece = B.getIntNTy(8 * Step(Offset));
    Value *Address = B.CreateConstInBoundsGEP1_32(
        B.getInt8Ty(), getLoadStorePointerOperand(&I), Offset);
    Align A = commonAlignment(getLoadStoreAlignment(&I), Offset);
    uint64_t Shift = uint64_t{8} * Offset;
    if (IsLoad)
      Bits = B.CreateOr(
          B.CreateShl(B.CreateZExt(B.CreateAlignedLoad(Piece, Address, A,
                                                       I.isVolatile()),
                                   Whole),
                      Shift),
          Bits);
    else
      B.CreateAlignedStore(B.CreateTrunc(B.CreateLShr(Bits, Shift), Piece),
                           Address, A, I.isVolatile());
  }
  return IsLoad ? B.CreateTrunc(Bits, T) : nothing(I);
}

void nvvmify::splitOddAccesses(Module &M, Context &) {
  rewrite(M, splitAccess);
}
