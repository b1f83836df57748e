//===- RunPass.cpp - Running LLVM's own passes ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PassBuilder would register these analyses, but would also link in every pass
// of LLVM, and slow down start-up.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/RunPass.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LastRunTrackingAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace nvvmify;

template <typename... Analyses, typename Manager>
static void provide(Manager &AM) {
  (AM.registerPass([] { return Analyses(); }), ...);
}

void nvvmify::runLLVMPasses(Module &M, ModulePassManager &Passes) {
  FunctionAnalysisManager FAM;
  ModuleAnalysisManager MAM;
  provide<AAManager, AssumptionAnalysis, BasicAA, BlockFrequencyAnalysis,
          BranchProbabilityAnalysis, DominatorTreeAnalysis,
          LastRunTrackingAnalysis, LoopAnalysis, MemorySSAAnalysis,
          OptimizationRemarkEmitterAnalysis, PassInstrumentationAnalysis,
          PostDominatorTreeAnalysis, ScalarEvolutionAnalysis, TargetIRAnalysis,
          TargetLibraryAnalysis>(FAM);
  provide<PassInstrumentationAnalysis, ProfileSummaryAnalysis>(MAM);
  FAM.registerPass([&] { return ModuleAnalysisManagerFunctionProxy(MAM); });
  MAM.registerPass([&] { return FunctionAnalysisManagerModuleProxy(FAM); });
  Passes.run(M, MAM);
}

bool nvvmify::declaresAny(const Module &M, StringRef Prefix) {
  return any_of(M, [&](const Function &F) {
    return F.isDeclaration() && F.getName().starts_with(Prefix);
  });
}
