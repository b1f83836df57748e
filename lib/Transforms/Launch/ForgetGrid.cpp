//===- ForgetGrid.cpp - Keep the block's range from libNVVM ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `grid` fact bounds the index of the block, which our own passes gain
// from. But once libNVVM knows that x is below 2048, it turns `row * 2048 + x`
// into an `or`, and no longer gives the accesses of a loop constant offsets. So
//
//   %x = call range(i32 0, 8) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
//
// becomes
//
//   %x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Merging.h"
#include "Transforms/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::forgetGrid(Module &M, Context &) {
  for (Function &Kernel : M) {
    if (!Kernel.hasFnAttribute(GridAttribute))
      continue;
    Kernel.removeFnAttr(GridAttribute);
    for (Function *F : functionsReached(Kernel))
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallInst>(&I);
            Call && axisRead(*Call->getCalledOperand(), "ctaid"))
          Call->removeRetAttr(Attribute::Range);
  }
}
