//===- CopyAvailableFunctions.cpp - Bodies that are lent ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::AvailableFunction: libNVVM neither defines nor declares an
// available_externally function. Its body is as good as the real one, so calls
// take a copy. Its address must stay that of the real one:
//
//   define available_externally void @f() { ... }
//   call void @f(ptr @f)
//
// becomes
//
//   declare void @f()
//   define internal void @f_copy() { ... }
//   call void @f_copy(ptr @f)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

static bool isCallee(Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

void nvvmify::copyAvailableFunctions(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::AvailableFunction))
    return;
  for (Function &F : M) {
    if (!F.hasAvailableExternallyLinkage())
      continue;
    if (any_of(F.uses(), isCallee)) {
      ValueToValueMapTy Map;
      Function *Copy = CloneFunction(&F, Map);
      Copy->setName(F.getName() + "_copy");
      Copy->setLinkage(GlobalValue::InternalLinkage);
      F.replaceUsesWithIf(Copy, isCallee);
    }
    F.deleteBody();
  }
}
