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

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;
using namespace nvvmify;

/// Assembly may call a function that the IR shows no use of.
static DenseSet<StringRef> wordsInAssembly(const Module &M) {
  DenseSet<StringRef> Words;
  auto Add = [&](StringRef Text) {
    SmallVector<StringRef> Found;
    SplitString(Text, Found, " \t\r\n,;=(){}");
    Words.insert_range(Found);
  };
  Add(M.getModuleInlineAsm());
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isInlineAsm())
        Add(cast<InlineAsm>(Call->getCalledOperand())->getAsmString());
  return Words;
}

void nvvmify::internalizeFunctions(Module &M, Context &Ctx) {
  if (!Ctx.Opts.WholeProgram)
    return;
  DenseSet<StringRef> Named = wordsInAssembly(M);
  internalizeModule(M, [&](const GlobalValue &GV) {
    const auto *F = dyn_cast<Function>(&GV);
    return !F || isKernel(*F) || Named.contains(F->getName());
  });
}
