//===- ResolveAliases.cpp - Remove aliases --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PTX can alias neither a kernel nor a variable. Uses go straight to what the
// alias stands for, and an exported alias of a function becomes a copy of it:
//
//   @a = alias void (), ptr @f
//   call void @a()
//
// becomes
//
//   define void @a() { ... }  ; a copy of @f
//   call void @f()
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::resolveAliases(Module &M, Context &Ctx) {
  // With no dynamic linker and no jump tables, these are the function itself.
  for (Function &F : M)
    for (User *U : to_vector(F.users()))
      if (isa<DSOLocalEquivalent, NoCFIValue>(U)) {
        U->replaceAllUsesWith(&F);
        cast<Constant>(U)->destroyConstant();
      }

  if (M.alias_empty())
    return;
  removeFromUsedLists(M, [](Constant *C) {
    return isa<GlobalAlias>(C) &&
           !isa<Function>(C->stripPointerCastsAndAliases());
  });
  SmallVector<GlobalValue *> Kernels;
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Constant *Target = Alias.getAliasee();
    auto *F = dyn_cast<Function>(Target->stripPointerCastsAndAliases());
    if (F && !Alias.hasLocalLinkage()) {
      ValueToValueMapTy Map;
      Function *Copy = CloneFunction(F, Map);
      Copy->takeName(&Alias);
      Copy->setVisibility(GlobalValue::DefaultVisibility);
      Copy->setLinkage(Alias.getLinkage());
      Copy->setComdat(nullptr);
      if (isKernel(*Copy))
        Kernels.push_back(Copy);
      // Another definition may replace a weak one in the link.
      if (Copy->isInterposable())
        Target = ConstantExpr::getPointerCast(Copy, Alias.getType());
    } else if (!Alias.hasLocalLinkage()) {
      Ctx.report(
          Severity::Warning, M,
          "the alias " + quote(Alias.getName()) +
              " works in this module, but PTX can't export it",
          "from the host and from other modules, use the variable's own name");
    }
    Alias.replaceAllUsesWith(Target);
    Alias.eraseFromParent();
  }
  appendToUsed(M, Kernels);
}
