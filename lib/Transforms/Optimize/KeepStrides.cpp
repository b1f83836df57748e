//===- KeepStrides.cpp - Addresses that feed Hopper's tensor cores --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Given the rows `r * stride`, `(r + 8) * stride` and so on, libNVVM computes
// each address from the one before. In a loop around wgmma, that puts a chain
// of 64-bit additions between the barrier and the next copies. So in a kernel
// with wgmma, it is told nothing of a product with one of the parameters:
//
//   %offset = mul i32 %row, %stride
//
// becomes
//
//   %product = mul i32 %row, %stride
//   %offset = call i32 asm "", "=r,0"(i32 %product)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool isWarpgroupProduct(const Instruction &I) {
  return assemblyOf(I).contains("wgmma.mma_async");
}

static bool isTimesStride(const Instruction &I) {
  return I.getOpcode() == Instruction::Mul && I.getType()->isIntegerTy(32) &&
         any_of(I.operand_values(), IsaPred<Argument>) &&
         none_of(I.operand_values(), IsaPred<Constant>);
}

void nvvmify::keepStrides(Module &M, Context &Ctx) {
  if (Ctx.Target.number() != 90 || !mayOptimize(M, Ctx))
    return;
  for (Function &F : make_filter_range(M, isKernel)) {
    if (none_of(instructions(F), isWarpgroupProduct))
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!isTimesStride(I))
        continue;
      IRBuilder<> B(&I);
      I.replaceAllUsesWith(opaque(B, B.Insert(I.clone())));
      I.eraseFromParent();
    }
  }
}
