//===- LegalizeAllocas.cpp - Stack variables ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM's stack is in the generic address space only:
//
//   %v = alloca i32, addrspace(5)
//
// becomes
//
//   %generic = alloca i32
//   %v = addrspacecast ptr %generic to ptr addrspace(5)
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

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

void nvvmify::legalizeAllocas(Module &M, Context &) { rewrite(M, makeGeneric); }
