//===- Finish.cpp - The rest of a translation, on the parsed module -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Versions/Markers.h"
#include "Versions/Versions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;
using namespace nvvmify;

/// Null if the sizes differ.
static Value *castBits(IRBuilderBase &B, Value *V, Type *To,
                       const DataLayout &DL) {
  auto AsInteger = [&](Type *T) {
    return T->isPtrOrPtrVectorTy() ? DL.getIntPtrType(T) : T;
  };
  Type *From = V->getType();
  if (From == To)
    return V;
  if (!CastInst::isBitCastable(AsInteger(From), AsInteger(To)))
    return nullptr;
  V = B.CreateBitOrPointerCast(V, AsInteger(From));
  return B.CreateBitOrPointerCast(B.CreateBitCast(V, AsInteger(To)), To);
}

static void restoreCasts(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->getCallingConv() != CastConvention ||
        Call->arg_size() != 1 || Call->getArgOperand(0) == Call)
      continue;
    IRBuilder<> B(Call);
    if (Value *Cast = castBits(B, Call->getArgOperand(0), I.getType(),
                               F.getDataLayout())) {
      I.replaceAllUsesWith(Cast);
      I.eraseFromParent();
    }
  }
}

/// Puts what \p F computes in the place of its address, and erases it.
static Error inlineExpression(Function &F) {
  const DataLayout &DL = F.getDataLayout();
  auto *Return = cast<ReturnInst>(F.back().getTerminator());
  IRBuilder<> B(F.getContext());
  auto Convert = [&](Value *Result, Type *To) {
    Type *Bits = B.getIntNTy(DL.getTypeSizeInBits(Result->getType()));
    Result = B.CreateBitOrPointerCast(Result, Bits);
    return To->isPointerTy() ? B.CreateIntToPtr(Result, To)
                             : B.CreateZExtOrTrunc(Result, To);
  };
  auto *Result = dyn_cast<Instruction>(Return->getReturnValue());
  if (auto *Folded = dyn_cast_or_null<ConstantData>(
          Result ? ConstantFoldInstruction(Result, DL) : nullptr))
    for (User *U : to_vector(F.users()))
      if (isa<ConstantExpr>(U) && isa<PtrToIntOperator>(U))
        U->replaceAllUsesWith(Convert(Folded, U->getType()));

  convertUsersOfConstantsToInstructions(&F);
  while (!F.use_empty()) {
    auto *Use = dyn_cast<PtrToIntInst>(F.user_back());
    if (!Use || Use->getFunction() == &F) {
      const Value *Holder = F.user_back();
      while (!isa<GlobalValue>(Holder) && !Holder->use_empty())
        Holder = Holder->user_back();
      return failIn(F.getParent()->getModuleIdentifier(),
                    "the initializer of " + quote(Holder->getName()) +
                        " computes with an address in a way that no loader can",
                    "store the value from a kernel instead");
    }
    B.SetInsertPoint(Use);
    CallInst *Call = B.CreateCall(&F);
    Use->replaceAllUsesWith(Convert(Call, Use->getType()));
    Use->eraseFromParent();
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
  }
  F.eraseFromParent();
  return Error::success();
}

/// A function now keeps its local types and static variables alive, which was
/// the compile unit's job. LLVM's finder of debug info counts on a valid
/// module.
static void moveRetainedNodes(Module &M) {
  SetVector<MDNode *> Nodes;
  auto Add = [&](Metadata *Node) {
    if (auto *Other = dyn_cast_or_null<MDNode>(Node))
      Nodes.insert(Other);
  };
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  if (!Units)
    return;
  for_each(Units->operands(), Add);
  for (GlobalObject &Object : M.global_objects())
    Add(Object.getMetadata(LLVMContext::MD_dbg));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      Add(I.getDebugLoc().getAsMDNode());

  MapVector<DICompileUnit *, SetVector<Metadata *>> Variables;
  for (size_t Next = 0; Next != Nodes.size(); ++Next) {
    for (Metadata *Operand : Nodes[Next]->operands())
      Add(Operand);
    auto *Scope = dyn_cast<DISubprogram>(Nodes[Next]);
    auto *Retained =
        Scope ? dyn_cast_or_null<MDTuple>(Scope->getRawRetainedNodes())
              : nullptr;
    auto *Unit =
        Scope ? dyn_cast_or_null<DICompileUnit>(Scope->getRawUnit()) : nullptr;
    if (!Retained || !Unit || !Scope->isDistinct())
      continue;
    SmallVector<Metadata *> Kept;
    for (Metadata *Node : Retained->operands())
      if (isa_and_present<DIGlobalVariableExpression>(Node))
        Variables[Unit].insert(Node);
      else if (!isa_and_present<DIType>(Node))
        Kept.push_back(Node);
    Scope->replaceRetainedNodes(MDTuple::get(M.getContext(), Kept));
  }
  for (auto &[Unit, More] : Variables) {
    if (auto *Own = dyn_cast_or_null<MDTuple>(Unit->getRawGlobalVariables()))
      More.insert_range(Own->operands());
    Unit->replaceGlobalVariables(
        MDTuple::get(M.getContext(), More.getArrayRef()));
  }
}

Error nvvmify::finishTranslation(Module &M, bool WasTranslated) {
  restateNewerIntrinsics(M);
  if (!WasTranslated)
    return Error::success();
  for_each(M, restoreCasts);
  moveRetainedNodes(M);
  // Those inside come first, and may be used before they are defined.
  std::map<uint64_t, Function *, std::greater<>> Expressions;
  for (Function &F : M)
    if (StringRef Name = F.getName();
        Name.consume_front(ExpressionPrefix) && F.size() == 1 &&
        F.arg_empty() && isa<ReturnInst>(F.back().getTerminator()) &&
        F.getReturnType()->isSingleValueType())
      if (uint64_t Place = 0; !Name.getAsInteger(10, Place))
        Expressions[Place] = &F;
  for (Function *F : make_second_range(Expressions))
    if (Error E = inlineExpression(*F))
      return E;
  return Error::success();
}
