//===- RemoveLeftovers.cpp - What lowering left unused --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Removes the casts and the pieces of vectors and aggregates that lowering left
// unused. Mostly this saves libNVVM work.
//
// Erratum::UnusedCasts: if an alloca's only use is a cast to local memory and
// back, the legacy reader writes to memory that it has freed, and now and then
// crashes or hangs.
//
//   %v = alloca i32
//   %local = addrspacecast ptr %v to ptr addrspace(5)
//   %generic = addrspacecast ptr addrspace(5) %local to ptr
//   ret void
//
// becomes
//
//   ret void
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

void nvvmify::removeLeftovers(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::UnusedCasts))
    return;
  for (Function &F : M) {
    SmallVector<WeakTrackingVH> Dead;
    // Calls and loads may be what the checker has to refuse.
    for (Instruction &I : instructions(F))
      if (I.use_empty() &&
          isa<AddrSpaceCastInst, ExtractElementInst, InsertElementInst,
              InsertValueInst, ShuffleVectorInst>(I))
        Dead.push_back(&I);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  }
}
