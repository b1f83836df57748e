//===- Reduce.cpp - Making a failing case smaller -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reduce.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace fuzz;

static Case copyOf(const Case &C) {
  return {CloneModule(*C.M), C.Grid, C.Expected};
}

static void removeDeadCode(Module &M) {
  SmallVector<WeakTrackingVH> Candidates;
  for (Function &F : M)
    append_range(Candidates, make_pointer_range(instructions(F)));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Candidates);

  // What no kernel uses goes even if it is external; the rest stays as it was.
  SmallVector<std::pair<WeakVH, GlobalValue::LinkageTypes>> Linkages;
  std::vector<Function *> Kernels = kernelsOf(M);
  for (GlobalValue &GV : M.global_values())
    if (!GV.isDeclaration() && !GV.isDiscardableIfUnused() &&
        !GV.hasAppendingLinkage() && !is_contained(Kernels, &GV)) {
      Linkages.emplace_back(&GV, GV.getLinkage());
      GV.setLinkage(GlobalValue::LinkOnceODRLinkage);
    }
  ModuleAnalysisManager Analyses;
  GlobalDCEPass().run(M, Analyses);
  for (auto &[GV, Linkage] : Linkages)
    if (GV)
      cast<GlobalValue>(GV)->setLinkage(Linkage);
}

Case fuzz::extractKernels(const Case &C, ArrayRef<Function *> Kernels) {
  Case Result = copyOf(C);
  for (Function *Kernel : kernelsOf(*Result.M))
    if (!is_contained(Kernels, C.M->getFunction(Kernel->getName())))
      Kernel->deleteBody();
  removeDeadCode(*Result.M);
  return Result;
}

/// The instructions that are there for their effect alone.
static std::vector<Instruction *> effectsOf(Module &M) {
  std::vector<Instruction *> Effects;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.use_empty() && !I.isTerminator())
        Effects.push_back(&I);
  return Effects;
}

static std::vector<Instruction *> observationsOf(Module &M) {
  std::vector<Instruction *> Stores = effectsOf(M);
  erase_if(Stores, [](Instruction *I) {
    auto *Store = dyn_cast<StoreInst>(I);
    return !Store ||
           Store->getPointerOperand()->stripInBoundsOffsets()->getName() !=
               "out";
  });
  return Stores;
}

/// A copy without the instructions at \p Begin to \p End of those \p List
/// gives.
static Case without(const Case &C, std::vector<Instruction *> (&List)(Module &),
                    size_t Begin, size_t End) {
  Case Result = copyOf(C);
  std::vector<Instruction *> Listed = List(*Result.M);
  for (Instruction *I : ArrayRef(Listed).slice(Begin, End - Begin))
    I->eraseFromParent();
  removeDeadCode(*Result.M);
  return Result;
}

/// A copy without the effects that the original's results don't depend on.
static Case withoutIdleEffects(const Case &C) {
  auto ResultsOf = [](const Case &Candidate) {
    return expectedToOptional(
        referenceResults(*kernelsOf(*Candidate.M)[0], Candidate.Grid, 1));
  };
  Case Best = copyOf(C);
  auto Wanted = ResultsOf(Best);
  if (!Wanted)
    return Best;
  for (size_t Index = effectsOf(*Best.M).size(); Index--;) {
    if (Index >= effectsOf(*Best.M).size())
      continue;
    Case Candidate = without(Best, effectsOf, Index, Index + 1);
    if (ResultsOf(Candidate) == Wanted)
      Best = std::move(Candidate);
  }
  return Best;
}

Case fuzz::reduce(const Case &C, const Route &R, Verdict &V) {
  Case Best = copyOf(C);
  auto Try = [&](Case Candidate) {
    if (isGPULost())
      return false;
    Verdict New = compare(Candidate, R)[0];
    if (New.Result != Outcome::Failed)
      return false;
    V = New;
    Best = std::move(Candidate);
    return true;
  };

  Case Alone = extractKernels(C, C.M->getFunction(V.Kernel));
  if (isGPULost())
    return Alone;
  if (!Try(std::move(Alone)))
    return Best;
  for (size_t Count; (Count = observationsOf(*Best.M).size()) > 1;)
    if (!Try(without(Best, observationsOf, Count / 2, Count)) &&
        !Try(without(Best, observationsOf, 0, Count / 2)))
      break;
  // A failure to compile needs no result at all.
  if (size_t Count = observationsOf(*Best.M).size();
      R.Where == Route::Cubin || R.Where == Route::PTX)
    Try(without(Best, observationsOf, 0, Count));
  Try(withoutIdleEffects(Best));
  return Best;
}
