//===- AlignByVal.cpp - Have calls agree with their callees on byval ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call need not repeat the attributes that decide how arguments travel, but
// libNVVM reads them there. So direct calls get their callee's.
//
// Erratum::IndirectByValOfBytes: the legacy reader aligns a byval argument to
// at least 4 bytes, but not in the prototype of an indirect call. So
//
//   call void %f(ptr byval([3 x i8]) align 1 %p)
//
// becomes
//
//   call void @llvm.memcpy(ptr align 4 %copy, ptr %p, i64 3)
//   call void %f(ptr byval([3 x i8]) align 4 %copy)
//
// The functions that such a call may reach say 4 too, so that the module stays
// right for the modern reader.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static constexpr Align Word = Align::Constant<4>();

static void repeatByValAtCalls(Function &F) {
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallInst>(U);
        Call && Call->getCalledFunction() == &F)
      for (Argument &A : F.args())
        if (A.hasByValAttr()) {
          Call->addParamAttr(A.getArgNo(), A.getAttribute(Attribute::ByVal));
          Call->removeParamAttr(A.getArgNo(), Attribute::Alignment);
          if (A.getParamAlign())
            Call->addParamAttr(A.getArgNo(),
                               A.getAttribute(Attribute::Alignment));
        }
}

static bool isUnderAligned(AttributeSet Set, const DataLayout &DL) {
  Type *T = Set.getByValType();
  return T && !T->isEmptyTy() && !T->isScalableTy() &&
         Set.getAlignment().value_or(DL.getABITypeAlign(T)) < Word;
}

static void alignArguments(CallInst &Call) {
  const DataLayout &DL = Call.getDataLayout();
  IRBuilder<> B(&Call);
  for (auto [Index, U] : enumerate(Call.args())) {
    if (!isUnderAligned(Call.getParamAttributes(Index), DL))
      continue;
    Type *T = Call.getParamByValType(Index);
    AllocaInst *Copy = temporary(B, T);
    Copy->setAlignment(std::max(Copy->getAlign(), Word));
    B.CreateMemCpy(Copy, Word, U, Call.getParamAlign(Index),
                   DL.getTypeAllocSize(T));
    U.set(B.CreateAddrSpaceCast(Copy, U->getType()));
    Call.addParamAttr(Index, Attribute::getWithAlignment(B.getContext(), Word));
  }
}

void nvvmify::alignByVal(Module &M, Context &Ctx) {
  for_each(M, repeatByValAtCalls);
  // Code for the modern reader must keep the alignment that nvcc's has.
  if (!Ctx.has(Erratum::IndirectByValOfBytes) || Ctx.Target.number() >= 100)
    return;

  SmallPtrSet<const Function *, 8> Reachable;
  for (Function &F : M) {
    if (isKernel(F) || !F.hasAddressTaken())
      continue;
    Reachable.insert(&F);
    for (Argument &A : F.args())
      if (isUnderAligned(A.getAttributes(), M.getDataLayout()))
        A.addAttr(Attribute::getWithAlignment(M.getContext(), Word));
  }
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->hasByValArgument())
        if (const Function *Callee = Call->getCalledFunction();
            !Callee || Reachable.contains(Callee))
          alignArguments(*Call);
}
