//===- RelaxCudaAtomics.cpp - CUDA's atomicAdd and its kin ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CUDA defines atomicAdd and its kin as relaxed, at device scope. clang 22
// emits them as sequentially consistent at system scope, and counts on its back
// end to drop both. We honour both, at the price of a system-wide fence each
// time.
//
// Until they are inlined, the functions that clang's CUDA headers wrap them in
// tell them from real seq_cst operations. After that only the user can.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Whether \p F is one of clang's `static __iAtomicAdd`, `__ullAtomicCAS`, ...
static bool isClangWrapper(const Function &F) {
  StringRef Name = F.getName();
  if (!Name.consume_front("_ZL"))
    return false;
  Name = Name.drop_while(isDigit);
  return Name.consume_front("__") &&
         is_contained({"i", "u", "us", "ill", "ll", "ull", "f", "d"},
                      Name.split("Atomic").first);
}

static bool hasStrongestOrdering(const Instruction &I) {
  constexpr AtomicOrdering Strongest = AtomicOrdering::SequentiallyConsistent;
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return RMW->getOrdering() == Strongest &&
           RMW->getSyncScopeID() == SyncScope::System;
  const auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I);
  return CAS && CAS->getSuccessOrdering() == Strongest &&
         CAS->getSyncScopeID() == SyncScope::System;
}

static void relax(Instruction &I) {
  setAtomicSyncScopeID(&I, I.getContext().getOrInsertSyncScopeID("device"));
  if (auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return RMW->setOrdering(AtomicOrdering::Monotonic);
  cast<AtomicCmpXchgInst>(I).setSuccessOrdering(AtomicOrdering::Monotonic);
  cast<AtomicCmpXchgInst>(I).setFailureOrdering(AtomicOrdering::Monotonic);
}

void nvvmify::relaxCudaAtomics(Module &M, Context &Ctx) {
  for (Function &F : M)
    if (Ctx.Opts.RelaxedAtomics || isClangWrapper(F))
      for (Instruction &I : instructions(F))
        if (hasStrongestOrdering(I))
          relax(I);
}
