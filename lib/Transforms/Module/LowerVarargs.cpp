//===- LowerVarargs.cpp - Variadic functions and printf -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On a GPU the variable arguments go in a buffer, each at its natural
// alignment, and the function gets a pointer to it. LLVM has a pass for that,
// and printf so lowered is exactly the driver's vprintf:
//
//   call i32 (ptr, ...) @printf(ptr @format, i32 %x)
//
// becomes
//
//   %buffer = alloca [4 x i8]
//   store i32 %x, ptr %buffer
//   call i32 @vprintf(ptr @format, ptr %buffer)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/RunPass.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/ExpandVariadics.h"

using namespace llvm;
using namespace nvvmify;

/// C's default argument promotions, which other languages may not have made.
static Value *promote(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  if (T->is16bitFPTy() || T->isFloatTy())
    return B.CreateFPExt(V, B.getDoubleTy());
  if (T->isPointerTy())
    return B.CreateAddrSpaceCast(V, B.getPtrTy());
  return V;
}

static FunctionType *printfType(IRBuilderBase &B) {
  return FunctionType::get(B.getInt32Ty(), B.getPtrTy(), /*isVarArg=*/true);
}

static FunctionCallee declareVPrintf(Module &M) {
  Type *Pointer = PointerType::get(M.getContext(), 0);
  return M.getOrInsertFunction("vprintf", Type::getInt32Ty(M.getContext()),
                               Pointer, Pointer);
}

/// Gives a direct call to printf C's prototype, however it was declared.
static Value *normalizePrintf(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Value *> Arguments = argumentsOf(Call);
  if (Arguments.empty() || !Arguments[0]->getType()->isPointerTy() ||
      !(Call.getType()->isVoidTy() || Call.getType()->isIntegerTy()))
    return nullptr;
  for (auto [Index, V] : enumerate(Arguments))
    if (V->getType()->isIntegerTy() && V->getType()->getIntegerBitWidth() < 32)
      V = B.CreateIntCast(V, B.getInt32Ty(),
                          !V->getType()->isIntegerTy(1) &&
                              !Call.paramHasAttr(Index, Attribute::ZExt));
    else
      V = promote(B, V);
  FunctionType *Prototype = printfType(B);
  if (Call.getFunctionType() == Prototype && equal(Arguments, Call.args()))
    return nullptr;
  Value *Result = B.CreateCall(Prototype, Call.getCalledOperand(), Arguments);
  return Call.getType()->isVoidTy()
             ? Result
             : B.CreateSExtOrTrunc(Result, Call.getType());
}

/// Passes the arguments of each direct call of \p Printf in a buffer. LLVM's
/// pass would give every call its own, and take quadratic time.
static void callVPrintf(Function &Printf) {
  Module &M = *Printf.getParent();
  const DataLayout &DL = M.getDataLayout();
  DenseMap<Function *, AllocaInst *> Buffers;
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->getCalledOperand() != &Printf ||
        Call->getFunctionType() != printfType(B) || Call->hasByValArgument())
      return nullptr;
    Value *Arguments = Constant::getNullValue(B.getPtrTy());
    uint64_t Size = 0;
    for (Value *V : drop_begin(Call->args())) {
      AllocaInst *&Buffer = Buffers[I.getFunction()];
      if (!Buffer)
        Buffer = temporary(B, ArrayType::get(B.getInt8Ty(), 0));
      Align A = DL.getABITypeAlign(V->getType());
      Size = alignTo(Size, A);
      B.CreateAlignedStore(V, B.CreateInBoundsPtrAdd(Buffer, B.getInt64(Size)),
                           A);
      Size += DL.getTypeAllocSize(V->getType());
      Buffer->setAlignment(std::max({Buffer->getAlign(), A, Align(8)}));
      if (Size > Buffer->getAllocatedType()->getArrayNumElements())
        Buffer->setAllocatedType(ArrayType::get(B.getInt8Ty(), Size));
      Arguments = Buffer;
    }
    return B.CreateCall(declareVPrintf(M), {Call->getArgOperand(0), Arguments});
  });
}

static Value *lowerVAArg(IRBuilderBase &B, VAArgInst &I) {
  const DataLayout &DL = I.getDataLayout();
  Value *Next = B.CreateLoad(B.getPtrTy(), I.getPointerOperand());
  Value *Padding =
      B.CreateAnd(B.CreateNeg(B.CreatePtrToInt(Next, B.getInt64Ty())),
                  DL.getABITypeAlign(I.getType()).value() - 1);
  Value *Slot = B.CreatePtrAdd(Next, Padding);
  B.CreateStore(B.CreateConstGEP1_32(I.getType(), Slot, 1),
                I.getPointerOperand());
  return B.CreateLoad(I.getType(), Slot);
}

/// Whether LLVM's pass would abort on \p I. The checker then reports it.
static bool defeatsExpansion(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getFunctionType()->isVarArg() &&
         !Call->getIntrinsicID() &&
         (!isa<CallInst>(Call) || Call->isMustTailCall() ||
          any_of(Call->args(), [](const Use &U) {
            return !U->getType()->isSized() || U->getType()->isScalableTy();
          }));
}

void nvvmify::lowerVarargs(Module &M, Context &Ctx) {
  Function *Printf = M.getFunction("printf");
  bool PrintfIsOurs = Printf && Printf->isDeclaration() &&
                      !Ctx.DefinedElsewhere.contains("printf");
  bool HasVarargs = any_of(M, [](const Function &F) { return F.isVarArg(); });
  bool CanExpand = true;
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    if (auto *VAArg = dyn_cast<VAArgInst>(&I))
      return I.getType()->isScalableTy() ? nullptr : lowerVAArg(B, *VAArg);
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      return nullptr;
    // C calls a function without a prototype as if it were variadic.
    if (const auto *F = dyn_cast<Function>(Call->getCalledOperand());
        F && !F->isVarArg() && Call->getFunctionType()->isVarArg())
      Call->mutateFunctionType(FunctionType::get(
          I.getType(),
          map_to_vector(Call->args(), [](Value *V) { return V->getType(); }),
          /*isVarArg=*/false));
    HasVarargs |= Call->getFunctionType()->isVarArg();
    CanExpand &= !defeatsExpansion(I);
    if (PrintfIsOurs && isa<CallInst>(I) && Call->getCalledOperand() == Printf)
      return normalizePrintf(B, cast<CallInst>(I));
    return nullptr;
  });
  if (!CanExpand || any_of(M, [](const Function &F) {
        return F.isVarArg() && (F.getCallingConv() != CallingConv::C ||
                                F.hasFnAttribute(Attribute::Naked));
      }))
    return;
  if (PrintfIsOurs)
    callVPrintf(*Printf);
  if (HasVarargs || declaresAny(M, "llvm.va_"))
    runModulePass(M, ExpandVariadicsPass(ExpandVariadicsMode::Lowering));

  if (PrintfIsOurs) {
    Printf = M.getFunction("printf");
    IRBuilder<> B(M.getContext());
    FunctionCallee VPrintf = declareVPrintf(M);
    // PTX can't take the address of a function of the driver's.
    if (Printf->hasAddressTaken() &&
        Printf->getFunctionType() == VPrintf.getFunctionType()) {
      Printf->setName("nvvmify_printf");
      Printf->setLinkage(GlobalValue::InternalLinkage);
      B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Printf));
      B.CreateRet(
          B.CreateCall(VPrintf, {Printf->getArg(0), Printf->getArg(1)}));
      return;
    }
    Printf->replaceAllUsesWith(VPrintf.getCallee());
    Printf->eraseFromParent();
  }
}
