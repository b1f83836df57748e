//===- FoldReflect.cpp - Answer __nvvm_reflect ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Code asks about the target through __nvvm_reflect, and guards the
// instructions of other archs with the answer. Those must be gone before the
// checker sees them, at any optimization level, so this also folds the
// branches. For sm_75,
//
//   %arch = call i32 @__nvvm_reflect(ptr @__CUDA_ARCH)
//   %new = icmp sge i32 %arch, 800
//   br i1 %new, label %ampere, label %older
//
// becomes
//
//   br label %older
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

static unsigned answer(StringRef Question, const Module &M,
                       const Context &Ctx) {
  return StringSwitch<unsigned>(Question)
      .Case("__CUDA_ARCH", Ctx.Target.number() * 10)
      .Case("__CUDA_FTZ", Ctx.Opts.FTZ.value_or(asksToFlush(M)))
      .Case("__CUDA_PREC_DIV", Ctx.Opts.PrecDiv.value_or(true))
      .Case("__CUDA_PREC_SQRT", Ctx.Opts.PrecSqrt.value_or(true))
      .Default(0);
}

void nvvmify::foldReflect(Module &M, Context &Ctx) {
  SmallSetVector<Function *, 8> Changed;
  for (StringRef Name :
       {"__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"}) {
    Function *Reflect = M.getFunction(Name);
    if (!Reflect || !Reflect->isDeclaration())
      continue;
    for (User *U : to_vector(Reflect->users())) {
      auto *Call = dyn_cast<CallInst>(U);
      StringRef Question;
      // libNVVM may yet find the string of a call that is left.
      if (!Call || Call->arg_size() != 1 || !Call->getType()->isIntegerTy(32) ||
          !Call->getArgOperand(0)->getType()->isPointerTy() ||
          !getConstantStringInfo(Call->getArgOperand(0)->stripPointerCasts(),
                                 Question))
        continue;
      Changed.insert(Call->getFunction());
      Call->setDoesNotAccessMemory();
      WeakVH Handle(Call);
      replaceAndRecursivelySimplify(
          Call, ConstantInt::get(Call->getType(), answer(Question, M, Ctx)));
      if (Handle)
        Call->eraseFromParent();
    }
  }
  for (Function *F : Changed)
    removeUnreachableBlocks(*F);
}
