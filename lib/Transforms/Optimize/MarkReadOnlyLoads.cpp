//===- MarkReadOnlyLoads.cpp - Use the read-only cache --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libNVVM reads a kernel's own `noalias` parameters through the read-only
// cache, and lets such loads pass stores. nvcc does the same for those of an
// inlined helper, which are alias scopes by now. If all that may write in a
// kernel is known to miss scope !0, or writes no global memory,
//
//   %x = load float, ptr %from, !alias.scope !0
//
// becomes
//
//   %x = load float, ptr %from, !alias.scope !0, !invariant.load !{}
//
// A barrier or a fence outside the scope counts as a write, since it may bring
// in another thread's.
//
// libNVVM also gives up on a kernel's own parameter once the kernel tests its
// alignment. Such a parameter's loads are marked too.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

using Scopes = SmallPtrSet<const Metadata *, 8>;

/// The scopes that hold for the whole kernel, and not for one iteration.
static Scopes declaredOnce(const Function &Kernel) {
  BlocksInCycles Repeated(Kernel);
  Scopes Seen, Once;
  for (const Instruction &I : instructions(Kernel))
    if (const auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(&I))
      for (const Metadata *Scope : Declaration->getScopeList()->operands()) {
        if (Seen.insert(Scope).second && !Repeated.contains(I))
          Once.insert(Scope);
        else
          Once.erase(Scope);
      }
  return Once;
}

static bool mayWriteGlobalMemory(const Instruction &I, SpaceFinder &SpaceOf) {
  const Value *Pointer = nullptr;
  if (const auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    Pointer = Store->getPointerOperand();
  else if (const auto *Fill = dyn_cast<MemIntrinsic>(&I))
    Pointer = Fill->getRawDest();
  if (Pointer)
    return !is_contained({SharedSpace, LocalSpace}, SpaceOf(Pointer));
  return I.mayWriteToMemory() &&
         !isa<AssumeInst, LifetimeIntrinsic, NoAliasScopeDeclInst>(I);
}

/// Two accesses are apart if, in some domain, one excludes all of the other's
/// scopes.
static bool isApart(const MDNode &Own, const Scopes &Excluded) {
  SmallDenseMap<const MDNode *, bool> ByDomain;
  for (const Metadata *Scope : Own.operands())
    ByDomain.try_emplace(AliasScopeNode(cast<MDNode>(Scope)).getDomain(), true)
        .first->second &= Excluded.contains(Scope);
  return is_contained(make_second_range(ByDomain), true);
}

static void markInvariant(LoadInst &Load) {
  Load.setMetadata(LLVMContext::MD_invariant_load,
                   MDNode::get(Load.getContext(), {}));
}

static void markLoadsOfParameters(Function &Kernel) {
  SmallPtrSet<const Value *, 4> Tested;
  for (const Argument &A : Kernel.args())
    if (A.hasNoAliasAttr() && !A.hasByValAttr() && !mayBeStoredThrough(A) &&
        anyUseOfPointer(
            A, [](const Use &U) { return isa<PtrToIntInst>(U.getUser()); }))
      Tested.insert(&A);
  if (Tested.empty())
    return;
  SpaceFinder SpaceOf;
  for (Instruction &I : instructions(Kernel))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() &&
        Tested.contains(
            getUnderlyingObjectAggressive(Load->getPointerOperand())) &&
        SpaceOf(Load->getPointerOperand()) == GlobalSpace)
      markInvariant(*Load);
}

static void markLoadsInScopes(Function &Kernel) {
  SpaceFinder SpaceOf;
  Scopes Unwritten = declaredOnce(Kernel);
  for (const Instruction &I : instructions(Kernel)) {
    if (Unwritten.empty())
      return;
    if (!mayWriteGlobalMemory(I, SpaceOf))
      continue;
    const MDNode *Missed = I.getMetadata(LLVMContext::MD_noalias);
    Unwritten.remove_if([&](const Metadata *Scope) {
      return !Missed || !is_contained(Missed->operands(), Scope);
    });
  }

  for (Instruction &I : instructions(Kernel))
    if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
      if (const MDNode *Own = I.getMetadata(LLVMContext::MD_alias_scope);
          Own && isApart(*Own, Unwritten) &&
          SpaceOf(Load->getPointerOperand()) == GlobalSpace)
        markInvariant(*Load);
}

void nvvmify::markReadOnlyLoads(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  bool HasScopes = declaresAny(M, "llvm.experimental.noalias.scope.decl");
  for (Function &F : M) {
    if (!isKernel(F) || F.isDeclaration())
      continue;
    markLoadsOfParameters(F);
    if (HasScopes)
      markLoadsInScopes(F);
  }
}
