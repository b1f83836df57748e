//===- RetypeSmallFloats.cpp - Registers of 16-bit floats -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::HalfStoredAsBytes: if only the low bits of a register that holds
// 16-bit floats are stored, ptxas converts its value to an integer instead. A
// move makes it forget the type, and costs nothing. So each such result of our
// own inline PTX goes through one:
//
//   %h = call i16 asm "add.rn.f16 $0, $1, $2;" ... "nvvmify-small-floats"
//
// becomes
//
//   %sum = call i16 asm "add.rn.f16 $0, $1, $2;" ...
//   %h = call i16 asm "mov.b16 $0, $1;", "=h,h"(i16 %sum)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static void moveAsBits(Instruction &Register) {
  SmallVector<Use *> Uses(make_pointer_range(Register.uses()));
  IRBuilder<> B(Register.getNextNode());
  B.SetCurrentDebugLocation(Register.getDebugLoc());
  Type *T = Register.getType();
  Value *Moved = inlinePTX(
      B, "mov.b" + Twine(T->getIntegerBitWidth()) + " $0, $1;", T, &Register);
  for (Use *U : Uses)
    U->set(Moved);
}

void nvvmify::retypeSmallFloats(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::HalfStoredAsBytes))
    return;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->isInlineAsm() || !Call->hasFnAttr(SmallFloatResult))
        continue;
      Call->removeFnAttr(SmallFloatResult);
      SmallVector<User *> Registers = {Call};
      if (Call->getType()->isStructTy())
        Registers = to_vector(Call->users());
      for (User *Register : Registers)
        if (Register->getType()->isIntegerTy())
          moveAsBits(*cast<Instruction>(Register));
    }
}
