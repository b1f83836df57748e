//===- InternalizeFunctions.cpp - Export only kernels ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In a whole program, nothing outside calls a device function. So one that is
// inlined everywhere, or never called, need not be compiled:
//
//   define float @helper(float %x)
//
// becomes
//
//   define internal float @helper(float %x)
//
// Variables stay, since the host may look them up.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::internalizeFunctions(Module &M, Context &Ctx) {
  if (!Ctx.Opts.WholeProgram)
    return;
  DenseSet<StringRef> Named = wordsInAssembly(M);
  internalizeModule(M, [&](const GlobalValue &GV) {
    const auto *F = dyn_cast<Function>(&GV);
    return !F || isKernel(*F) || Named.contains(F->getName());
  });
}
