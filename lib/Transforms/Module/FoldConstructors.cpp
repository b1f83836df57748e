//===- FoldConstructors.cpp - Run constructors at compile time ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A constructor whose effect is known becomes initializers, so that the module
// needs nothing of its loader:
//
//   @x = global i32 0
//   define void @init() {     ; listed in @llvm.global_ctors
//     store i32 7, ptr @x
//
// becomes
//
//   @x = global i32 7
//
// This waits for the link, as another module's constructors may have to run
// first.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CtorUtils.h"
#include "llvm/Transforms/Utils/Evaluator.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::foldConstructors(Module &M, Context &) {
  if (!M.getNamedGlobal("llvm.global_ctors"))
    return;
  TargetLibraryInfoImpl Library(M.getTargetTriple());
  TargetLibraryInfo TLI(Library);
  // Those after one that can't be folded may depend on it.
  bool Stuck = false;
  optimizeGlobalCtorsList(M, [&](uint32_t, Function *F) {
    Evaluator Run(M.getDataLayout(), &TLI);
    Constant *Result = nullptr;
    Stuck = Stuck || F->isDeclaration() || F->isInterposable() ||
            !Run.EvaluateFunction(F, Result, SmallVector<Constant *, 0>()) ||
            any_of(Run.getMutatedInitializers(), [](const auto &Entry) {
              return Entry.first->getAddressSpace() == SharedSpace;
            });
    if (!Stuck)
      for (auto [GV, Initializer] : Run.getMutatedInitializers())
        GV->setInitializer(Initializer);
    return !Stuck;
  });
}
