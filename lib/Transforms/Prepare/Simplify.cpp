//===- Simplify.cpp - A light clean-up ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM does best on IR much as a front end left it. So this only inlines
// what is `alwaysinline`, puts variables in registers, folds constants and
// removes dead code:
//
//   %v = alloca i32
//   store i32 %x, ptr %v
//   %y = load i32, ptr %v
//   ret i32 %y
//
// becomes
//
//   ret i32 %x
//
// Even merging blocks would change the code that libNVVM makes of libdevice.
//
//===----------------------------------------------------------------------===//

#include "Support/OptionTable.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/RunPass.h"
#include "Transforms/Utils/Variables.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

/// Also folds branches on constants. Returns whether anything changed.
static bool removeUnreachableCode(Module &M) {
  bool Changed = false;
  for (Function &F : M)
    Changed |= !F.isDeclaration() && removeUnreachableBlocks(F);
  return Changed;
}

void nvvmify::simplify(Module &M, Context &Ctx) {
  // Unreachable code may use its own result, which would send a walk over
  // operands round in circles.
  removeUnreachableCode(M);
  bool Optimize = optLevel(Ctx.Opts) > 0;
  // clang marks everything so at -O0; the level asked of us is what counts.
  if (Optimize)
    for (Function &F : M)
      F.removeFnAttr(Attribute::OptimizeNone);
  // A second round would change the PTX of a module that we wrote.
  if (M.getNamedMetadata(LegalMark))
    return;

  runModulePass(M, GlobalDCEPass());
  // The inliner keeps `noalias` only if it sees what is done with a parameter.
  if (Optimize)
    promoteVariables(M, [](const Function &F) {
      return F.hasFnAttribute(Attribute::AlwaysInline);
    });
  runModulePass(M, AlwaysInlinerPass(/*InsertLifetime=*/Optimize));
  if (Optimize) {
    promoteVariables(M, [](const Function &) { return true; });
    runFunctionPass(M, InstSimplifyPass());
  }
  // A folded branch may make the next condition constant. The limit keeps the
  // time linear.
  for (int Rounds = 4; removeUnreachableCode(M) && Optimize && Rounds; --Rounds)
    runFunctionPass(M, InstSimplifyPass());
  runModulePass(M, GlobalDCEPass());
}
