//===- Pipeline.cpp - From any module to a legal one ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Pipeline.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace nvvmify;

ArrayRef<PassInfo> nvvmify::passes() {
  static constexpr PassInfo All[] = {
#define NVVMIFY_PASS(Name, Function) {Name, Function},
#include "Transforms/Passes.def"
  };
  return All;
}

void nvvmify::runPassesThrough(StringRef Last, Module &M, Context &Ctx) {
  for (const PassInfo &Pass : passes()) {
    {
      TimeTraceScope Scope(Pass.Name);
      Pass.Run(M, Ctx);
    }
    if (Ctx.AfterPass)
      Ctx.AfterPass(Pass.Name, M);
    // A module for another target would only bury that error under others.
    if (Pass.Name == Last || (Pass.Run == setTarget && Ctx.hasErrors()))
      return;
  }
}

Error nvvmify::legalize(Module &M, Context &Ctx) {
  runPassesThrough(passes().back().Name, M, Ctx);
  return Ctx.toError();
}

bool nvvmify::flushesDenormals(const Module &M) {
  // The denormal pass leaves the attribute on every function or on none.
  return any_of(M, [](const Function &F) {
    return !F.isDeclaration() && flushesFloats(F);
  });
}
