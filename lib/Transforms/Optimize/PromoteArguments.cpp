//===- PromoteArguments.cpp - Pass values instead of pointers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvcc fits a function that is not inlined to its callers. It passes values in
// place of pointers that are only read through, and finds address spaces and
// constants. libNVVM does none of that for an exported function, and never
// passes values in place of our untyped pointers. So callers get a local copy
// of such a function, and LLVM promotes its arguments:
//
//   %r = call i32 @f(ptr %p)
//
// becomes
//
//   %v = load i32, ptr %p
//   %r = call i32 @"f$local"(i32 %v)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/IPO/ArgumentPromotion.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace nvvmify;

static bool isDirectCall(const Use &U) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  return Call && Call->isCallee(&U) && Call->getCalledFunction();
}

/// Whether \p U is a call whose arguments could tell the callee something.
static bool isTellingCall(const Use &U) {
  return isDirectCall(U) &&
         any_of(cast<CallInst>(U.getUser())->args(), [](const Value *V) {
           return V->getType()->isPointerTy() || isa<Constant>(V);
         });
}

static bool isCandidate(const Function &F) {
  return F.hasFnAttribute(Attribute::NoInline) && !F.isVarArg() &&
         any_of(F.uses(), isTellingCall) && mayCopy(F);
}

namespace {
/// Promotes only in functions that stay. libNVVM sees through the rest.
struct PromoteUnlessInlined : PassInfoMixin<PromoteUnlessInlined> {
  static PreservedAnalyses run(LazyCallGraph::SCC &C, CGSCCAnalysisManager &AM,
                               LazyCallGraph &Graph,
                               CGSCCUpdateResult &Update) {
    // Beyond this many values for one pointer, calls would pass some in memory.
    constexpr unsigned MaxValues = 4;
    if (none_of(C, [](LazyCallGraph::Node &N) {
          return isCandidate(N.getFunction());
        }))
      return PreservedAnalyses::all();
    return ArgumentPromotionPass(MaxValues).run(C, AM, Graph, Update);
  }
};
} // namespace

static void promoteBottomUp(Module &M) {
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CAM;
  ModuleAnalysisManager MAM;
  auto Provide = [](auto &Manager, auto... Analyses) {
    (Manager.registerPass([&] { return std::move(Analyses); }), ...);
  };
  AAManager AA;
  AA.registerFunctionAnalysis<BasicAA>();
  AA.registerFunctionAnalysis<TypeBasedAA>();
  Provide(FAM, std::move(AA), AssumptionAnalysis(), BasicAA(),
          CGSCCAnalysisManagerFunctionProxy(CAM), DominatorTreeAnalysis(),
          ModuleAnalysisManagerFunctionProxy(MAM),
          OptimizationRemarkEmitterAnalysis(), PassInstrumentationAnalysis(),
          TargetIRAnalysis(), TargetLibraryAnalysis(), TypeBasedAA());
  Provide(CAM, FunctionAnalysisManagerCGSCCProxy(),
          ModuleAnalysisManagerCGSCCProxy(MAM), PassInstrumentationAnalysis());
  Provide(MAM, CGSCCAnalysisManagerModuleProxy(CAM),
          FunctionAnalysisManagerModuleProxy(FAM), LazyCallGraphAnalysis(),
          PassInstrumentationAnalysis());
  createModuleToPostOrderCGSCCPassAdaptor(PromoteUnlessInlined()).run(M, MAM);
}

void nvvmify::promoteArguments(Module &M, Context &Ctx) {
  // A debugger wants the parameters that the source has.
  if (!mayOptimize(M, Ctx) || Ctx.Opts.Debug)
    return;
  auto Candidates =
      to_vector(make_pointer_range(make_filter_range(M, isCandidate)));
  if (Candidates.empty())
    return;
  for (Function *F : Candidates)
    if (!F->hasLocalLinkage() || !all_of(F->uses(), isDirectCall))
      F->replaceUsesWithIf(localCopy(*F), isDirectCall);

  // A copy's original may be dead now, and its calls would count.
  runModulePass(M, GlobalDCEPass());
  promoteBottomUp(M);
}
