//===- Speed.cpp - For passes that only make code faster ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Transforms/Context.h"
#include "Transforms/Legality.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::mayOptimize(const Module &M, const Context &Ctx) {
  return optLevel(Ctx.Opts) > 0 && !M.getNamedMetadata(LegalMark);
}

bool nvvmify::mayCopy(const Function &F) {
  if (F.isDeclarationForLinker() || F.isInterposable() || isKernel(F))
    return false;
  // Inline assembly may name the parameters of the function that it is in.
  return none_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const auto *Asm =
        Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
    return I.getParent()->hasAddressTaken() ||
           (Call && Call->cannotDuplicate()) ||
           (Asm && Asm->getAsmString().contains("_param_"));
  });
}

Function *nvvmify::localCopy(Function &F) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + "$local");
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(nullptr);
  return Copy;
}

Value *nvvmify::genericMatrixPointer(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  StringRef Name = Call ? Call->getCalledOperand()->getName() : "";
  bool IsMatrix = Name.starts_with("llvm.nvvm.wmma.") ||
                  Name.starts_with("llvm.nvvm.ldmatrix.") ||
                  Name.starts_with("llvm.nvvm.stmatrix.");
  return IsMatrix && Call->getIntrinsicID() && Name.ends_with(".p0")
             ? Call->getArgOperand(0)
             : nullptr;
}

bool SpaceFinder::isFromHost(const Value *Object) {
  const auto *Load = dyn_cast<LoadInst>(Object);
  const auto *A =
      Load ? dyn_cast<Argument>(getUnderlyingObject(Load->getPointerOperand()))
           : nullptr;
  if (!A || !A->hasByValAttr() || !isKernel(*A->getParent()))
    return false;
  auto [Known, IsNew] = OnlyRead.try_emplace(A);
  if (IsNew)
    Known->second = isOnlyRead(*A);
  return Known->second;
}

unsigned SpaceFinder::operator()(const Value *Pointer) {
  if (unsigned Space = knownSpaceOf(Pointer))
    return Space;
  return isFromHost(getUnderlyingObjectAggressive(Pointer)) ? GlobalSpace
                                                            : GenericSpace;
}
