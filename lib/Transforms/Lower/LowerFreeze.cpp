//===- LowerFreeze.cpp - freeze -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 7 has no freeze. Simply dropping it would let libNVVM reason from `nsw`,
// say, about a value that the IR pinned down precisely because it may have
// overflowed. So unless the operand is known to be well defined, it goes
// through empty inline PTX:
//
//   %r = freeze i32 %x
//
// becomes
//
//   %r = call i32 asm "", "=r,0"(i32 %x)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::lowerFreeze(Module &M, Context &) {
  rewrite(M, [](Instruction &I, IRBuilderBase &B) -> Value * {
    if (!isa<FreezeInst>(I) || I.getType()->isScalableTy() ||
        I.getType()->isTargetExtTy())
      return nullptr;
    Value *V = I.getOperand(0);
    if (isa<UndefValue>(V))
      return Constant::getNullValue(I.getType());
    // A kernel's arguments are bits that the host wrote.
    if (isGuaranteedNotToBeUndefOrPoison(V) ||
        (isa<Argument>(V) && isKernel(*I.getFunction())))
      return V;
    return opaque(B, V);
  });
}
