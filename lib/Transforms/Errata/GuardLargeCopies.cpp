//===- GuardLargeCopies.cpp - Keep a large load apart from its store ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Erratum::LargeCopy: where a load of 128 bytes or more is only stored again,
// libNVVM makes a loop that copies forwards. That is wrong if the two overlap.
// So
//
//   %v = load [40 x i32], ptr %from
//   store [40 x i32] %v, ptr %to
//
// becomes
//
//   call void @llvm.memmove(ptr %to, ptr %from, i64 160)
//
// Any other large load gets a second use, in empty inline PTX, since libNVVM
// may yet bring it together with a store.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static uint64_t sizeOf(const LoadInst &Load) {
  return Load.getDataLayout()
      .getTypeStoreSize(Load.getType())
      .getKnownMinValue();
}

/// The store that does nothing but copy what \p Load has just read, if any.
static StoreInst *copyOf(LoadInst &Load) {
  constexpr unsigned MaxDistance = 32;
  auto *Store =
      Load.hasOneUse() ? dyn_cast<StoreInst>(Load.user_back()) : nullptr;
  if (!Store || !Store->isSimple() || !Load.isSimple())
    return nullptr;
  Instruction *Next = Load.getNextNode();
  for (unsigned Left = MaxDistance; Left && Next && !Next->mayWriteToMemory();
       --Left)
    Next = Next->getNextNode();
  return Next == Store ? Store : nullptr;
}

static void addUse(LoadInst &Load) {
  IRBuilder<> B(Load.getNextNode());
  Value *Part = &Load;
  while (Part->getType()->isAggregateType())
    Part = B.CreateExtractValue(Part, 0);
  if (Part->getType()->isVectorTy())
    Part = B.CreateExtractElement(Part, uint64_t{0});
  if (Part->getType()->isIntegerTy())
    Part = B.CreateZExtOrTrunc(Part, B.getInt32Ty());
  inlinePTX(B, "", B.getVoidTy(), Part, Effects::Volatile);
}

void nvvmify::guardLargeCopies(Module &M, Context &Ctx) {
  if (!Ctx.has(Erratum::LargeCopy) || M.getNamedMetadata(LegalMark))
    return;
  SmallVector<LoadInst *> Loads;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && sizeOf(*Load) >= 128 && !Load->getType()->isScalableTy())
        Loads.push_back(Load);

  for (LoadInst *Load : Loads) {
    StoreInst *Store = copyOf(*Load);
    if (!Store) {
      addUse(*Load);
      continue;
    }
    IRBuilder<>(Store).CreateMemMove(
        Store->getPointerOperand(), Store->getAlign(),
        Load->getPointerOperand(), Load->getAlign(), sizeOf(*Load));
    Store->eraseFromParent();
    Load->eraseFromParent();
  }
  if (!Loads.empty())
    lowerMemoryIntrinsics(M, Ctx);
}
