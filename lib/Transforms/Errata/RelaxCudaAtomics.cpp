//===- RelaxCudaAtomics.cpp - CUDA's atomicAdd and its kin ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::SequentialCudaAtomics: CUDA defines atomicAdd and its kin as
// relaxed, at device scope. clang 22 emits them as sequentially consistent at
// system scope, and counts on its back end to drop both. We would honour both,
// at the price of a system-wide fence each time. So in the functions that
// clang's CUDA headers wrap them in,
//
//   atomicrmw add ptr %p, i32 %x seq_cst
//
// becomes
//
//   atomicrmw add ptr %p, i32 %x syncscope("device") monotonic
//
// Once the wrappers are inlined, only the user can tell these from real seq_cst
// operations, with the relaxed-atomics option.
//
// Erratum::SignedScopedMinMax: for atomicMax_block and the like, clang emits
// the signed intrinsic for unsigned operands too. The wrapper's name tells
// which was meant.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// If \p F is one of clang's `static __iAtomicAdd`, `__ullAtomicCAS` and so on,
/// the letters for its type.
static std::optional<StringRef> wrappedType(const Function &F) {
  StringRef Name = F.getName();
  if (!Name.consume_front("_ZL"))
    return std::nullopt;
  Name = Name.drop_while(isDigit);
  if (!Name.consume_front("__"))
    return std::nullopt;
  StringRef Letters = Name.split("Atomic").first;
  if (!is_contained({"i", "u", "us", "ill", "ll", "ull", "f", "d"}, Letters))
    return std::nullopt;
  return Letters;
}

/// Makes \p I unsigned, if it is a minimum or maximum with a scope.
static void makeUnsigned(Instruction &I) {
  Intrinsic::ID ID = intrinsicOf(I);
  bool IsMax = ID == Intrinsic::nvvm_atomic_max_gen_i_cta ||
               ID == Intrinsic::nvvm_atomic_max_gen_i_sys;
  bool IsMin = ID == Intrinsic::nvvm_atomic_min_gen_i_cta ||
               ID == Intrinsic::nvvm_atomic_min_gen_i_sys;
  if ((!IsMax && !IsMin) ||
      !(I.getType()->isIntegerTy(32) || I.getType()->isIntegerTy(64)))
    return;
  StringRef Scope = Intrinsic::getBaseName(ID).ends_with(".cta") ? "block" : "";
  I.replaceAllUsesWith(IRBuilder<>(&I).CreateAtomicRMW(
      IsMax ? AtomicRMWInst::UMax : AtomicRMWInst::UMin, I.getOperand(0),
      I.getOperand(1), MaybeAlign(), AtomicOrdering::Monotonic,
      I.getContext().getOrInsertSyncScopeID(Scope)));
  I.eraseFromParent();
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
  for (Function &F : M) {
    std::optional<StringRef> Letters = wrappedType(F);
    if (!Letters && !Ctx.Opts.RelaxedAtomics)
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (hasStrongestOrdering(I) && Ctx.has(Erratum::SequentialCudaAtomics))
        relax(I);
      else if (Letters && Letters->starts_with("u") &&
               Ctx.has(Erratum::SignedScopedMinMax))
        makeUnsigned(I);
  }
}
