//===- ForwardParameters.cpp - Read a parameter, not its copy -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A struct that a kernel hands on by value is copied to the stack, and stays
// there if it is indexed. If neither is ever written, the parameter will do:
//
//   call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 584, i1 false)
//   %p = getelementptr i32, ptr %copy, i64 %index
//
// becomes
//
//   %p = getelementptr i32, ptr %parameter, i64 %index
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// The alloca that \p Copy fills, if nothing else writes to it.
static AllocaInst *filledBy(const MemCpyInst &Copy) {
  auto *Alloca = dyn_cast<AllocaInst>(Copy.getRawDest());
  std::optional<APInt> Bytes = Copy.getLengthInBytes();
  if (!Alloca || !Alloca->isStaticAlloca() || !Bytes ||
      Alloca->getAllocationSize(Copy.getDataLayout()) !=
          TypeSize::getFixed(Bytes->getZExtValue()))
    return nullptr;
  bool HasOtherUses = anyUseOfPointer(*Alloca, [&](const Use &U) {
    return &U != &Copy.getRawDestUse() && !onlyReads(U) &&
           !isa<PHINode, LifetimeIntrinsic>(U.getUser());
  });
  return HasOtherUses ? nullptr : Alloca;
}

/// Returns whether it replaced the destination of \p Copy.
static bool forward(MemCpyInst &Copy, Argument &A) {
  const DataLayout &DL = Copy.getDataLayout();
  APInt Offset(DL.getIndexTypeSizeInBits(Copy.getRawSource()->getType()), 0);
  if (Copy.getRawSource()->stripAndAccumulateInBoundsConstantOffsets(
          DL, Offset) != &A)
    return false;
  AllocaInst *Alloca = filledBy(Copy);
  if (!Alloca || Alloca->getType() != A.getType() ||
      commonAlignment(A.getPointerAlignment(DL), Offset.getZExtValue()) <
          Alloca->getAlign())
    return false;

  Copy.eraseFromParent();
  for (User *U : make_early_inc_range(Alloca->users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
  IRBuilder<> B(Alloca);
  Alloca->replaceAllUsesWith(
      Offset.isZero() ? &A : B.CreateInBoundsPtrAdd(&A, B.getInt(Offset)));
  Alloca->eraseFromParent();
  return true;
}

static void forwardCopiesOf(Argument &A) {
  // A forwarded copy may have been copied in turn.
  for (bool Changed = true; std::exchange(Changed, false);) {
    SmallSetVector<MemCpyInst *, 4> Copies;
    anyUseOfPointer(A, [&](const Use &U) {
      if (auto *Copy = dyn_cast<MemCpyInst>(U.getUser()))
        Copies.insert(Copy);
      return false;
    });
    for (MemCpyInst *Copy : Copies)
      Changed |= forward(*Copy, A);
  }
}

void nvvmify::forwardParameters(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx) || Ctx.Opts.Debug)
    return;
  for (Function &F : M)
    for (Argument &A : F.args())
      if (A.hasByValAttr() && isOnlyRead(A))
        forwardCopiesOf(A);
}
