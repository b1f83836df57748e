//===- DropWraparound.cpp - Indices that are never negative ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In Python a negative index counts from the end, so Numba tests each one:
//
//   %negative = icmp slt i64 %i, 0
//   %wrapped = add i64 %i, %size
//   %index = select i1 %negative, i64 %wrapped, i64 %i
//
// libNVVM can't see that the index of a `range` loop is never negative, and so
// computes each address afresh. Where LLVM 22 can, %index becomes %i.
//
// To see it, LLVM must first simplify the code, which would also change what
// libNVVM makes of it. So that is done to a copy of the function, in which a
// call marks each index.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/LoopAnalyses.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvvmify;

static bool isWraparound(Instruction &I) {
  Value *Index = nullptr;
  return I.getType()->isIntegerTy(64) &&
         match(&I,
               m_Select(
                   m_SpecificICmp(ICmpInst::ICMP_SLT, m_Value(Index), m_Zero()),
                   m_c_Add(m_Deferred(Index), m_Value()), m_Deferred(Index)));
}

static void simplifyCode(Function &F) {
  FunctionPassManager Passes;
  Passes.addPass(InstCombinePass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(LoopSimplifyPass());
  runFunctionPass(*F.getParent(), std::move(Passes),
                  [&](const Function &Other) { return &Other == &F; });
}

/// The positions in \p Selects of those whose index may be negative.
static DenseSet<uint64_t> findNeeded(Function &F,
                                     ArrayRef<SelectInst *> Selects) {
  IRBuilder<> B(F.getContext());
  Function *Mark = Function::Create(
      FunctionType::get(B.getVoidTy(), {B.getInt64Ty(), B.getInt64Ty()},
                        /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "", F.getParent());
  Mark->setDoesNotThrow();
  Mark->setWillReturn();
  Mark->setOnlyAccessesInaccessibleMemory();
  ValueToValueMapTy Copies;
  Function *Copy = CloneFunction(&F, Copies);
  for (auto [Position, Original] : enumerate(Selects)) {
    auto *Select = cast<SelectInst>(Copies[Original]);
    B.SetInsertPoint(Select);
    B.CreateCall(Mark, {B.getInt64(Position), Select->getFalseValue()});
  }
  simplifyCode(*Copy);

  // A mark may have been copied, or removed with code that never runs.
  DenseSet<uint64_t> Needed;
  {
    LoopAnalyses Facts(*Copy);
    ScalarEvolution &SE = Facts.Evolution;
    for (User *Call : Mark->users())
      if (auto *Position = dyn_cast<ConstantInt>(Call->getOperand(0));
          !Position)
        Needed.insert_range(seq<uint64_t>(Selects.size()));
      else if (!SE.isKnownNonNegative(SE.getSCEV(Call->getOperand(1))))
        Needed.insert(Position->getZExtValue());
  }
  Copy->eraseFromParent();
  Mark->eraseFromParent();
  return Needed;
}

void nvvmify::dropWraparound(Module &M, Context &Ctx) {
  if (!mayOptimize(M, Ctx))
    return;
  for (Function *F : to_vector(make_pointer_range(M))) {
    SmallVector<SelectInst *> Selects;
    for (Instruction &I : make_filter_range(instructions(*F), isWraparound))
      Selects.push_back(cast<SelectInst>(&I));
    if (Selects.empty() || BlocksInCycles(*F).empty())
      continue;
    DenseSet<uint64_t> Needed = findNeeded(*F, Selects);
    for (auto [Position, Select] : enumerate(Selects))
      if (!Needed.contains(Position)) {
        Select->replaceAllUsesWith(Select->getFalseValue());
        Select->eraseFromParent();
      }
  }
}
