//===- Variables.cpp - Putting variables in registers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Utils/Variables.h"
#include "Transforms/Legality.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;
using namespace nvvmify;

/// Whether \p Load has a range that is worth an assumption, and as strong as
/// one. Beyond its range, a value is only poison in LLVM 22, but undefined
/// behaviour in IR that was written for libNVVM.
static bool hasBindingRange(const LoadInst &Load) {
  // What is stored to a bool shows its range anyway.
  return Load.hasMetadata(LLVMContext::MD_range) &&
         Load.getType()->isIntegerTy() && !Load.getType()->isIntegerTy(8) &&
         (Load.hasMetadata(LLVMContext::MD_noundef) ||
          isWrittenForLibNVVM(*Load.getModule()));
}

static void assumeRange(LoadInst &Load) {
  CmpInst::Predicate Predicate{};
  APInt Bound, Offset;
  getConstantRangeFromMetadata(*Load.getMetadata(LLVMContext::MD_range))
      .getEquivalentICmp(Predicate, Bound, Offset);
  IRBuilder<> B(Load.getNextNode());
  Value *Shifted =
      Offset.isZero() ? &Load : B.CreateAdd(&Load, B.getInt(Offset));
  B.CreateAssumption(B.CreateICmp(Predicate, Shifted, B.getInt(Bound)));
  Load.setMetadata(LLVMContext::MD_range, nullptr);
}

static bool isVariable(const Value *Pointer) {
  const Value *Object = getUnderlyingObject(Pointer);
  const auto *A = dyn_cast<Argument>(Object);
  return isa<AllocaInst>(Object) || (A && A->hasByValAttr());
}

/// For `T X = C ? A : B`, clang picks an address and then copies, which keeps
/// A and B in memory. So each arm gets its own copy.
static void copyInArms(BasicBlock &Join) {
  auto *Copy = dyn_cast<MemCpyInst>(Join.getFirstNonPHIIt());
  auto *From = Copy ? dyn_cast<PHINode>(Copy->getRawSource()) : nullptr;
  if (!From || From->getParent() != &Join || !From->hasOneUse() ||
      !isa<Constant>(Copy->getLength()) ||
      (isa<PHINode>(Copy->getRawDest()) &&
       cast<PHINode>(Copy->getRawDest())->getParent() == &Join) ||
      none_of(From->incoming_values(), isVariable) ||
      any_of(From->blocks(),
             [](const BasicBlock *Arm) { return !Arm->getSingleSuccessor(); }))
    return;
  for (BasicBlock *Arm : From->blocks()) {
    auto *Own = cast<MemCpyInst>(Copy->clone());
    Own->setSource(From->getIncomingValueForBlock(Arm));
    Own->insertBefore(Arm->getTerminator()->getIterator());
  }
  Copy->eraseFromParent();
  From->eraseFromParent();
}

void nvvmify::promoteVariables(Module &M, FunctionFilter Wanted) {
  for (Function &F : make_filter_range(M, Wanted)) {
    // The last join comes first, since it may feed on an earlier one.
    for_each(reverse(F), copyInArms);
    for (Instruction &I : instructions(F))
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && hasBindingRange(*Load) &&
          isa<AllocaInst>(getUnderlyingObject(Load->getPointerOperand())))
        assumeRange(*Load);
  }
  runFunctionPass(M, SROAPass(SROAOptions::PreserveCFG), Wanted);
}

Value *nvvmify::copyParameter(IRBuilderBase &B, Argument &A, Type *T,
                              Align Alignment) {
  AllocaInst *Copy = temporary(B, T);
  Copy->setAlignment(std::max(Copy->getAlign(), Alignment));
  A.replaceAllUsesWith(B.CreatePointerCast(Copy, A.getType()));
  B.CreateMemCpy(Copy, Alignment, &A, Alignment,
                 A.getParent()->getDataLayout().getTypeAllocSize(T));
  return Copy;
}
