//===- WidenAccesses.cpp - Load and store 16 bytes at once ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Bandwidth depends on wide accesses, and libNVVM narrows two kinds that front
// ends often write:
//
// - It accesses at most four elements of a vector at once, even if they are
//   bytes.
// - It gives both sides of a copy the lesser of their alignments. For `*(float4
//   *)&Tile[I] = *(float4 *)P`, that is the alignment of a float.
//
// Both become accesses of 32-bit words, which libNVVM keeps or puts together:
//
//   %v = load <16 x i8>, ptr %p, align 16
//
// becomes
//
//   %words = load <4 x i32>, ptr %p, align 16
//   %v = bitcast <4 x i32> opaque(%words) to <16 x i8>
//
// opaque() stands for empty inline PTX, through which libNVVM can't see.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static constexpr unsigned WordBytes = 4;
/// Longer copies would take too many registers.
static constexpr unsigned MaxCopyBytes = 64;

/// The vector of words to access in place of what \p I loads or stores, if any.
static Type *wordsFor(const Instruction &I) {
  auto *Vector = dyn_cast<FixedVectorType>(getLoadStoreType(&I));
  if (!Vector || Vector->getNumElements() <= 4 || I.isVolatile() ||
      I.isAtomic())
    return nullptr;
  Type *Element = Vector->getElementType();
  if (!Element->isIntegerTy(8) && !Element->isIntegerTy(16) &&
      !Element->is16bitFPTy())
    return nullptr;
  uint64_t Bytes = Vector->getPrimitiveSizeInBits() / 8;
  // A variable is better off in registers.
  if (Bytes % (2 * WordBytes) || getLoadStoreAlignment(&I) < 2 * WordBytes ||
      isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&I))))
    return nullptr;
  return FixedVectorType::get(Type::getInt32Ty(I.getContext()),
                              Bytes / WordBytes);
}

/// The words are opaque, or libNVVM would fold the cast into the access again.
static Value *widenVector(IRBuilderBase &B, Instruction &I) {
  Type *Words = wordsFor(I);
  if (!Words)
    return nullptr;
  Value *Pointer = getLoadStorePointerOperand(&I);
  Align Alignment = getLoadStoreAlignment(&I);
  Instruction *Access = nullptr;
  if (isa<LoadInst>(I))
    Access = B.CreateAlignedLoad(Words, Pointer, Alignment);
  else
    Access = B.CreateAlignedStore(
        opaque(B, B.CreateBitCast(I.getOperand(0), Words)), Pointer, Alignment);
  Access->copyMetadata(I,
                       {LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope,
                        LLVMContext::MD_noalias, LLVMContext::MD_invariant_load,
                        LLVMContext::MD_nontemporal});
  return isa<LoadInst>(I) ? B.CreateBitCast(opaque(B, Access), I.getType())
                          : Access;
}

/// Whether \p Pointer may be to a variable or a parameter, once calls are
/// inlined.
static bool mayBeVariable(const Value *Pointer) {
  const Value *Object = getUnderlyingObject(Pointer);
  const auto *A = dyn_cast<Argument>(Object);
  return A ? A->hasByValAttr() || !isKernel(*A->getParent())
           : isa<AllocaInst>(Object);
}

static Value *widenCopy(IRBuilderBase &B, MemTransferInst &Copy) {
  Align To = Copy.getDestAlign().valueOrOne();
  Align From = Copy.getSourceAlign().valueOrOne();
  uint64_t Bytes = Copy.getLengthInBytes().value_or(APInt()).getLimitedValue();
  if (Copy.isVolatile() || To == From || std::max(To, From) < 2 * WordBytes ||
      Bytes < 2 * WordBytes || Bytes > MaxCopyBytes || Bytes % WordBytes)
    return nullptr;
  // The bytes may hold pointers, whose address spaces libNVVM must follow.
  if (std::min(To, From) > WordBytes &&
      (mayBeVariable(Copy.getRawDest()) || mayBeVariable(Copy.getRawSource())))
    return nullptr;

  // All loads come first, since the two sides may overlap.
  auto At = [&](Value *Base, unsigned Word) {
    return B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Base, Word);
  };
  SmallVector<Value *> Words;
  for (unsigned Word : seq(Bytes / WordBytes))
    Words.push_back(
        B.CreateAlignedLoad(B.getInt32Ty(), At(Copy.getRawSource(), Word),
                            commonAlignment(From, Word * WordBytes)));
  for (auto [Word, V] : enumerate(Words))
    B.CreateAlignedStore(V, At(Copy.getRawDest(), Word),
                         commonAlignment(To, Word * WordBytes));
  return nothing(Copy);
}

void nvvmify::widenAccesses(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      return widenCopy(B, *Copy);
    return isa<LoadInst, StoreInst>(I) ? widenVector(B, I) : nullptr;
  });
}
