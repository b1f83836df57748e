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

static void emitBody(Emitter &E, Shape Kind, Function &Kernel) {
  constexpr unsigned StatementsPerKernel = 8, StatementsPerTeam = 5;
  if (Kind == Shape::Blocks) {
    for (unsigned Left = E.between(1, 3); Left; --Left)
      E.oneIn(2) ? E.statement() : emitBounded(E);
    return;
  }
  if (Kind == Shape::Threads) {
    if (E.oneIn(2))
      for (Argument &Parameter : Kernel.args())
        Parameter.addAttr(Attribute::NoAlias);
    for (unsigned Left = StatementsPerTeam; Left; --Left)
      E.oneIn(4) ? E.statement() : emitTeamwork(E);
    return;
  }
  if (E.oneIn(4))
    emitVolatile(E);
  for (unsigned Left = StatementsPerKernel; Left; --Left)
    Kind == Shape::Modules &&E.oneIn(3) ? emitCall(E) : E.statement();
  if (Kind == Shape::Modules && E.oneIn(4))
    emitOwnLibc(E);
}

Case fuzz::generate(uint64_t FirstSeed, unsigned Count, Shape Kind,
                    LLVMContext &C) {
  Case Result{std::make_unique<Module>("generated", C)};
  Module &M = *Result.M;
  M.setTargetTriple(Triple("nvptx64-nvidia-cuda"));
  M.setDataLayout(Layouts[std::mt19937_64(~FirstSeed)() % std::size(Layouts)]);
  bool IsTeam = Kind == Shape::Threads || Kind == Shape::Blocks;
  if (IsTeam)
    Result.Grid = Kind == Shape::Threads ? TeamGrid : WideGrid;
  for (uint64_t Seed : seq(FirstSeed, FirstSeed + Count)) {
    Emitter E(M, Seed);
    E.IsTeam = IsTeam;
    E.Grid = Result.Grid;
    E.StaysACall = Kind == Shape::Modules;
    Function *Kernel = E.function(E.getVoidTy(), {}, [&](Function &F) {
      emitBody(E, Kind, F);
      E.CreateRetVoid();
    });
    Kernel->setName(Count == 1 ? "k" : "k" + utostr(Seed));
    Kernel->setLinkage(GlobalValue::ExternalLinkage);
    Kernel->setCallingConv(CallingConv::PTX_Kernel);
  }
  if (Kind == Shape::Modules) {
    Emitter E(M, FirstSeed);
    spreadOverModules(E);
  }
  return Result;
}
