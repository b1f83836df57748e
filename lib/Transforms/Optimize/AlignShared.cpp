//===- AlignShared.cpp - Align shared memory as nvcc assumes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Programs declare shared arrays of narrow types, and access them as wider
// ones. nvcc takes the wider type's alignment for granted, where clang gives
// the access that of the array. Here the array gets the alignment that makes
// nvcc right, if the offset allows:
//
//   @bins = internal addrspace(3) global [256 x i8] undef, align 1
//   %p = getelementptr i32, ptr addrspace(3) @bins, i64 %i
//   store i32 0, ptr addrspace(3) %p, align 1
//
// becomes the same with `align 4` in both places.
//
// An array of unknown length names the memory that a launch asks for. nvcc
// always aligns that to 16 bytes, and so does this pass.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace nvvmify;

static constexpr Align Widest = Align::Constant<16>();

static bool isDynamic(const GlobalVariable &GV) {
  return GV.isDeclaration() && GV.getAddressSpace() == SharedSpace &&
         GV.getValueType()->isArrayTy() &&
         GV.getValueType()->getArrayNumElements() == 0;
}

/// As much of \p Wanted as the offset that \p GEP adds is a multiple of.
static Align alignmentOfOffset(const GEPOperator &GEP, Align Wanted,
                               const DataLayout &DL) {
  unsigned Width = DL.getIndexTypeSizeInBits(GEP.getType());
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Fixed(Width, 0);
  if (!GEP.collectOffset(DL, Width, Terms, Fixed))
    return {};
  unsigned Zeros = std::min(Log2(Wanted), Fixed.countr_zero());
  for (const auto &[Index, Scale] : Terms)
    Zeros = std::min(Zeros,
                     Scale.countr_zero() +
                         computeKnownBits(Index, DL).countMinTrailingZeros());
  return Align(uint64_t{1} << Zeros);
}

/// The alignment of an access of \p Size bytes at \p Pointer, which has \p
/// Given so far, once its variable is aligned for it.
static Align alignAccess(Value *Pointer, uint64_t Size, Align Given,
                         const DataLayout &DL) {
  constexpr unsigned MaxSteps = 8;
  Align Wanted = commonAlignment(Widest, Size);
  for (unsigned Left = MaxSteps; Left && Wanted > Given; --Left) {
    Pointer = Pointer->stripPointerCasts();
    if (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
      Wanted = alignmentOfOffset(*GEP, Wanted, DL);
      Pointer = GEP->getPointerOperand();
      continue;
    }
    auto *GV = dyn_cast<GlobalVariable>(Pointer);
    if (!GV || GV->getAddressSpace() != SharedSpace)
      break;
    // In a link, another input's definition may win.
    if (GV->getPointerAlignment(DL) < Wanted &&
        GV->isStrongDefinitionForLinker())
      GV->setAlignment(Wanted);
    return std::clamp(GV->getPointerAlignment(DL), Given, Wanted);
  }
  return Given;
}

static void alignIn(Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  if (isa<LoadInst, StoreInst>(I)) {
    setLoadStoreAlignment(
        &I, alignAccess(
                getLoadStorePointerOperand(&I),
                DL.getTypeStoreSize(getLoadStoreType(&I)).getKnownMinValue(),
                getLoadStoreAlignment(&I), DL));
    return;
  }
  auto *Fill = dyn_cast<MemIntrinsic>(&I);
  if (!Fill)
    return;
  uint64_t Size =
      Fill->getLengthInBytes().value_or(APInt(1, 1)).getLimitedValue();
  auto Raise = [&](unsigned Index) {
    Align Given = Fill->getParamAlign(Index).valueOrOne();
    if (Align A = alignAccess(Fill->getArgOperand(Index), Size, Given, DL);
        A > Given)
      Fill->addParamAttr(Index, Attribute::getWithAlignment(I.getContext(), A));
  };
  Raise(0);
  if (isa<MemTransferInst>(I))
    Raise(1);
}

void nvvmify::alignShared(Module &M, Context &Ctx) {
  bool HasShared = false;
  for (GlobalVariable &GV : M.globals()) {
    HasShared |= GV.getAddressSpace() == SharedSpace;
    if (isDynamic(GV))
      GV.setAlignment(
          std::max(GV.getPointerAlignment(M.getDataLayout()), Widest));
  }
  if (HasShared && mayOptimize(M, Ctx))
    for (Function &F : M)
      for_each(instructions(F), alignIn);
}
