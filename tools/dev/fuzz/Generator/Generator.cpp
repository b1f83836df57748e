//===- Generator.cpp - Random, well-defined kernels -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Generator.h"
#include "Generator/Emitter.h"

using namespace llvm;
using namespace fuzz;

static constexpr StringLiteral Layouts[] = {
    // LLVM 22's.
    "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
    "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
    // Older ones, which align wide integers less.
    "e-i64:64-i128:128-v16:16-v32:32-n16:32:64",
    "e-i64:64-v16:16-v32:32-n16:32:64",
    // With short pointers.
    ("e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-"
     "v16:16-v32:32-n16:32:64")};

static constexpr unsigned StatementsPerKernel = 8;

std::unique_ptr<Module> fuzz::generate(uint64_t FirstSeed, unsigned Count,
                                       LLVMContext &C) {
  auto M = std::make_unique<Module>("generated", C);
  M->setTargetTriple(Triple("nvptx64-nvidia-cuda"));
  M->setDataLayout(Layouts[std::mt19937_64(~FirstSeed)() % std::size(Layouts)]);
  for (uint64_t Seed : seq(FirstSeed, FirstSeed + Count)) {
    Emitter E(*M, Seed);
    Function *Kernel = E.function(E.getVoidTy(), {}, [&](Function &) {
      for (unsigned Left = StatementsPerKernel; Left; --Left)
        E.statement();
      E.CreateRetVoid();
    });
    Kernel->setName(Count == 1 ? "k" : "k" + utostr(Seed));
    Kernel->setLinkage(GlobalValue::ExternalLinkage);
    Kernel->setCallingConv(CallingConv::PTX_Kernel);
  }
  return M;
}
