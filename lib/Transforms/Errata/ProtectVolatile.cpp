//===- ProtectVolatile.cpp - Volatile variables on the stack --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::VolatileAlloca: libNVVM removes volatile accesses to an alloca whose
// address does not escape. So the address goes to empty inline PTX:
//
//   %v = alloca i32
//   store volatile i32 1, ptr %v
//
// becomes
//
//   %v = alloca i32
//   call void asm sideeffect "", "l,~{memory}"(i64 %v.address)
//   store volatile i32 1, ptr %v
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static void protectIn(Function &F) {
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

void nvvmify::protectVolatile(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::VolatileAlloca))
    return;
  for_each(M, protectIn);
}
