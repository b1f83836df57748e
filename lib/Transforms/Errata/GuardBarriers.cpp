//===- GuardBarriers.cpp - Keep accesses on their side of a barrier -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::NoAliasAcrossBarrier: libNVVM takes it that no call can touch what a
// `noalias` parameter points to, unless the pointer has escaped. So it moves
// accesses over barriers and fences. Here the pointer escapes to empty inline
// PTX, which keeps what is known about it and the other parameters:
//
//   define ptx_kernel void @k(ptr noalias %p) {
//
// becomes
//
//   define ptx_kernel void @k(ptr noalias %p) {
//     call void asm sideeffect "", "l"(i64 %p.address)
//
// A kernel's parameter that no thread stores through is left alone, so that its
// loads may still use the read-only cache.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Threads.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static bool isAtRisk(const Argument &A) {
  if (!A.hasNoAliasAttr() || A.hasByValAttr() || A.hasStructRetAttr() ||
      A.use_empty())
    return false;
  return !isKernel(*A.getParent()) ||
         (!A.onlyReadsMemory() && mayBeStoredThrough(A));
}

void nvvmify::guardBarriers(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::NoAliasAcrossBarrier))
    return;
  FunctionsThatRun Ordering(M, ordersMemory);
  for (Function &F : M) {
    if (!Ordering.contains(&F))
      continue;
    // Inlining turns the attribute into this metadata.
    for (Instruction &I : instructions(F))
      if (I.hasMetadata(LLVMContext::MD_noalias) && Ordering.reachedBy(I))
        I.setMetadata(LLVMContext::MD_noalias, nullptr);

    IRBuilder<> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
    for (Argument &A : F.args())
      if (isAtRisk(A) && !isGivenToAsm(A)) {
        A.removeAttr(Attribute::Captures);
        // With noalias, the modern reader takes this to mean constant memory.
        A.removeAttr(Attribute::ReadOnly);
        inlinePTX(B, "", B.getVoidTy(), &A, Effects::Volatile);
      }
  }
}
