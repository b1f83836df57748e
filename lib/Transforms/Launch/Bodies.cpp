//===- Bodies.cpp - Reshaping a kernel's body -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Bodies.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/Variables.h"

#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/DCE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

SetVector<Function *> nvvmify::functionsReached(Function &F) {
  SetVector<Function *> Reached;
  Reached.insert(&F);
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (Instruction &I : instructions(Reached[Next]))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction())
        Reached.insert(Call->getCalledFunction());
  return Reached;
}

void nvvmify::flatten(Function &F,
                      function_ref<bool(const Function &)> Needed) {
  // The depth ends recursion through several functions.
  constexpr unsigned MaxGrowth = 20000, MaxDepth = 32;
  unsigned Growth = 0;
  for (unsigned Depth = 0, Before = ~0U;
       Depth != MaxDepth && std::exchange(Before, Growth) != Growth; ++Depth) {
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && mayCopy(*Callee) && isInlineViable(*Callee).isSuccess() &&
            (!Call->isNoInline() || (Needed && Needed(*Callee))))
          Calls.push_back(Call);
    for (CallInst *Call : reverse(Calls)) {
      unsigned Size = Call->getCalledFunction()->getInstructionCount();
      InlineFunctionInfo Info;
      if (Growth + Size <= MaxGrowth && InlineFunction(*Call, Info).isSuccess())
        Growth += Size;
    }
  }
  auto IsOwn = [&](const Function &Other) { return &Other == &F; };
  removeUnreachableBlocks(F);
  promoteVariables(*F.getParent(), IsOwn);
  runFunctionPass(*F.getParent(), InstSimplifyPass(), IsOwn);
  removeUnreachableBlocks(F);
  runFunctionPass(*F.getParent(), DCEPass(), IsOwn);
}

Function *nvvmify::moveBody(Function &F, ArrayRef<Type *> More) {
  auto Types = to_vector(F.getFunctionType()->params());
  append_range(Types, More);
  Function *Body = Function::Create(
      FunctionType::get(F.getReturnType(), Types, /*isVarArg=*/false),
      GlobalValue::InternalLinkage, F.getName() + "$body", F.getParent());
  Body->addFnAttrs(AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs()));
  Body->splice(Body->end(), &F);
  for (auto [Old, New] : zip(F.args(), Body->args()))
    Old.replaceAllUsesWith(&New);
  return Body;
}

void nvvmify::inlineBack(Function &Body) {
  // With no location on the call, the instructions keep theirs.
  InlineFunctionInfo Info;
  if (InlineFunction(*cast<CallInst>(Body.user_back()), Info,
                     /*MergeAttributes=*/false, /*CalleeAAR=*/nullptr,
                     /*InsertLifetime=*/false)
          .isSuccess())
    Body.eraseFromParent();
}

bool nvvmify::isGridConstant(const Argument &A) {
  return A.getAttributes().hasAttribute("nvvm.grid_constant");
}

void nvvmify::copyWrittenParameters(Function &Kernel) {
  for (Argument &A : Kernel.args())
    if (Type *T = A.getParamByValType();
        T && !isGridConstant(A) && !isOnlyRead(A)) {
      IRBuilder<> B(&Kernel.front(),
                    Kernel.front().getFirstNonPHIOrDbgOrAlloca());
      B.SetCurrentDebugLocation({});
      copyParameter(B, A, T, A.getPointerAlignment(Kernel.getDataLayout()));
    }
}

Type *nvvmify::typeAt(const Function &Kernel, Place At) {
  if (At.first >= Kernel.arg_size())
    return nullptr;
  const DataLayout &DL = Kernel.getDataLayout();
  const Argument &A = *Kernel.getArg(At.first);
  Type *T = A.hasByValAttr() ? A.getParamByValType() : A.getType();
  if (!T->isSized() || T->isScalableTy() || At.second >= DL.getTypeAllocSize(T))
    return nullptr;
  APInt Offset(64, At.second);
  while (T->isAggregateType())
    if (!DL.getGEPIndexForOffset(T, Offset))
      return nullptr;
  return Offset.isZero() && !T->isVectorTy() ? T : nullptr;
}

std::optional<Place> nvvmify::placeOf(const Value &V) {
  if (const auto *A = dyn_cast<Argument>(&V))
    return A->hasByValAttr() ? std::nullopt
                             : std::optional(Place(A->getArgNo(), 0));
  if (const auto *Load = dyn_cast<LoadInst>(&V); Load && Load->isSimple()) {
    const DataLayout &DL = Load->getDataLayout();
    APInt Offset(DL.getIndexTypeSizeInBits(Load->getPointerOperandType()), 0);
    const auto *A = dyn_cast<Argument>(
        Load->getPointerOperand()->stripAndAccumulateConstantOffsets(
            DL, Offset, /*AllowNonInbounds=*/true));
    if (A && A->hasByValAttr() && Offset.isIntN(31))
      return Place(A->getArgNo(), Offset.getZExtValue());
  }
  const auto *Extract = dyn_cast<ExtractValueInst>(&V);
  std::optional<Place> At =
      Extract ? placeOf(*Extract->getAggregateOperand()) : std::nullopt;
  if (At) {
    Type *Int = Type::getInt32Ty(V.getContext());
    SmallVector<Value *> Indices = {ConstantInt::get(Int, 0)};
    for (unsigned Index : Extract->indices())
      Indices.push_back(ConstantInt::get(Int, Index));
    At->second += Extract->getDataLayout().getIndexedOffsetInType(
        Extract->getAggregateOperand()->getType(), Indices);
  }
  return At;
}
