//===- LegalizeAllocas.cpp - Stack variables ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// libNVVM's stack is in the generic address space only.
static Value *makeGeneric(Instruction &I, IRBuilderBase &B) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&I);
      Alloca && Alloca->getAddressSpace() == LocalSpace) {
    AllocaInst *Generic = B.CreateAlloca(Alloca->getAllocatedType(),
                                         GenericSpace, Alloca->getArraySize());
    Generic->setAlignment(Alloca->getAlign());
    return B.CreateAddrSpaceCast(Generic, I.getType());
  }
  if (intrinsicOf(I) == Intrinsic::stacksave && I.getType() != B.getPtrTy())
    return B.CreateAddrSpaceCast(
        B.CreateIntrinsic(B.getPtrTy(), Intrinsic::stacksave, {}), I.getType());
  if (intrinsicOf(I) == Intrinsic::stackrestore &&
      I.getOperand(0)->getType() != B.getPtrTy())
    return B.CreateStackRestore(
        B.CreateAddrSpaceCast(I.getOperand(0), B.getPtrTy()));
  // A marker must name the alloca itself, and is only a hint.
  if (I.isLifetimeStartOrEnd() && I.getOperand(0)->getType() != B.getPtrTy())
    return nothing(I);
  return nullptr;
}

static bool isGivenToAsm(const AllocaInst &Alloca) {
  return any_of(Alloca.users(), [](const User *U) {
    return isa<PtrToIntInst>(U) && any_of(U->users(), [](const User *Next) {
             return isa<CallInst>(Next) && cast<CallInst>(Next)->isInlineAsm();
           });
  });
}

/// Before CUDA 13.2, libNVVM removes volatile accesses to an alloca whose
/// address does not escape. So let it escape.
static void protectVolatile(Function &F) {
  SmallSetVector<AllocaInst *, 4> Allocas;
  for (Instruction &I : instructions(F))
    if (I.isVolatile())
      for (Value *Operand : I.operands())
        if (Operand->getType()->isPointerTy())
          if (auto *Alloca = dyn_cast<AllocaInst>(getUnderlyingObject(Operand)))
            Allocas.insert(Alloca);
  for (AllocaInst *Alloca : Allocas)
    if (!isGivenToAsm(*Alloca)) {
      IRBuilder<> B(Alloca->getNextNode());
      inlinePTX(B, "", B.getVoidTy(), Alloca, Effects::Memory);
    }
}

void nvvmify::legalizeAllocas(Module &M, Context &) {
  rewrite(M, makeGeneric);
  for (Function &F : M)
    protectVolatile(F);
}
