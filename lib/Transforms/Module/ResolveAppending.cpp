//===- ResolveAppending.cpp - Variables with appending linkage ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Once the IR inputs are linked, there is nothing left to append. So
//
//   @list = appending global [2 x i32] [i32 1, i32 2]
//
// becomes external, and a later link with another such list is an error. One
// that is only for the compiler goes, such as the @llvm.compiler.used7 of
// flang.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::resolveAppending(Module &M, Context &) {
  SmallVector<GlobalValue *> Used;
  for (GlobalVariable &GV : make_early_inc_range(M.globals())) {
    StringRef Name = GV.getName();
    if (!GV.hasAppendingLinkage() ||
        is_contained({"llvm.used", "llvm.compiler.used", "llvm.global_ctors",
                      "llvm.global_dtors"},
                     Name))
      continue;
    if (!Name.starts_with("llvm.")) {
      GV.setLinkage(GlobalValue::ExternalLinkage);
      continue;
    }
    if (GV.getSection() != "llvm.metadata" || !GV.use_empty() ||
        GV.isDeclaration())
      continue;
    for (Value *Member : GV.getInitializer()->operands())
      if (auto *Kept = dyn_cast<GlobalValue>(Member->stripPointerCasts());
          Kept && Kept->hasName() && Name.contains(".used"))
        Used.push_back(Kept);
    GV.eraseFromParent();
  }
  appendToCompilerUsed(M, Used);
}
