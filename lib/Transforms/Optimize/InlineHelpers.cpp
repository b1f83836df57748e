//===- InlineHelpers.cpp - Inline where later passes must see -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM inlines nearly everything, and is left to do so. But it finds less in
// our IR than in nvcc's, and the passes that make up for that need the caller
// and the callee in one function. So a call is inlined here if the callee
//
// - hands a pointer that it was given to a matrix operation,
// - indexes a struct that it takes by value, and only reads it, or
// - has a `noalias` parameter that it only reads, and a kernel calls it once,
// or
// - is handed such a parameter by a function of that kind.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Variables.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

/// What one function may gain, which keeps nested helpers from exploding.
static constexpr unsigned MaxGrowth = 20000;

namespace {
/// Which calls of a function are worth inlining.
enum class Worth { None, OnceInKernel, All };
} // namespace

static bool isIndexedCopy(const Argument &A) {
  return A.hasByValAttr() && isOnlyRead(A) && isIndexed(A);
}

static bool isReadOnlyRestrict(const Argument &A) {
  return A.hasNoAliasAttr() && !A.use_empty() && isOnlyRead(A);
}

static bool mayInline(Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) && mayCopy(F) &&
         isInlineViable(F).isSuccess();
}

namespace {
class HelperInliner {
public:
  /// Callees must come before their callers.
  void assess(Function &F);
  /// Returns whether anything was inlined.
  bool inlineInto(Function &F);

private:
  Worth worthOf(const Instruction &I) const {
    const auto *Call = dyn_cast<CallInst>(&I);
    return Call ? Worths.lookup(Call->getCalledFunction()) : Worth::None;
  }

  /// Every function that may be inlined.
  DenseMap<const Function *, Worth> Worths;
};
} // namespace

void HelperInliner::assess(Function &F) {
  Worth W = any_of(F.args(), isIndexedCopy)        ? Worth::All
            : any_of(F.args(), isReadOnlyRestrict) ? Worth::OnceInKernel
                                                   : Worth::None;
  SpaceFinder SpaceOf;
  for (const Instruction &I : instructions(F))
    if (const Value *Pointer = genericMatrixPointer(I);
        Pointer && !SpaceOf(Pointer))
      W = Worth::All;
    else if (worthOf(I) == Worth::OnceInKernel)
      W = std::max(W, Worth::OnceInKernel);
  if (mayInline(F))
    Worths[&F] = W;
}

bool HelperInliner::inlineInto(Function &F) {
  SmallPtrSet<const Value *, 8> Restricted;
  if (!isKernel(F))
    Restricted.insert_range(
        make_pointer_range(make_filter_range(F.args(), isReadOnlyRestrict)));
  auto IsRestricted = [&](const Value *V) {
    return !Restricted.empty() && Restricted.contains(getUnderlyingObject(V));
  };
  unsigned Growth = 0;
  for (bool Changed = true; std::exchange(Changed, false);) {
    SmallVector<CallInst *> Calls;
    std::optional<BlocksInCycles> Repeated;
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || Call->isNoInline() ||
          !Worths.contains(Call->getCalledFunction()))
        continue;
      bool MayBeOnce = worthOf(I) == Worth::OnceInKernel && isKernel(F);
      if (MayBeOnce && !Repeated)
        Repeated.emplace(F);
      if (worthOf(I) == Worth::All || (MayBeOnce && !Repeated->contains(I)) ||
          any_of(Call->args(), IsRestricted))
        Calls.push_back(Call);
    }
    // Inlining moves what follows the call, so the last one goes first.
    for (CallInst *Call : reverse(Calls)) {
      unsigned Size = Call->getCalledFunction()->getInstructionCount();
      InlineFunctionInfo Info;
      if (Growth + Size <= MaxGrowth &&
          InlineFunction(*Call, Info).isSuccess()) {
        Growth += Size;
        Changed = true;
      }
    }
  }
  return Growth > 0;
}

void nvvmify::inlineHelpers(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx) || Ctx.Opts.Debug)
    return;
  SmallVector<Function *> BottomUp;
  {
    CallGraph Graph(M);
    for (auto SCC = scc_begin(&Graph); !SCC.isAtEnd(); ++SCC)
      if (Function *F = SCC->front()->getFunction();
          F && !F->isDeclaration() && !SCC.hasCycle())
        BottomUp.push_back(F);
  }

  HelperInliner Inliner;
  SmallPtrSet<const Function *, 16> Changed;
  for (Function *F : BottomUp) {
    if (Inliner.inlineInto(*F))
      Changed.insert(F);
    Inliner.assess(*F);
  }
  if (Changed.empty())
    return;
  runModulePass(M, GlobalDCEPass());
  promoteVariables(M, [&](const Function &F) { return Changed.contains(&F); });
}
