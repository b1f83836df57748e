//===- Calls.cpp - Calls to libdevice and printf --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "nvvmify/Builder.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

Value *KernelBuilder::createExternalCall(StringRef Name, Type *Result,
                                         ArrayRef<Value *> Args) {
  SmallVector<Type *> Parameters;
  for (Value *Arg : Args)
    Parameters.push_back(Arg->getType());
  auto *Signature = FunctionType::get(Result, Parameters, /*isVarArg=*/false);
  GlobalValue *Known = M.getNamedValue(Name);
  if (!requireFunction("createExternalCall") ||
      !require(!Known || Known->getValueType() == Signature,
               quote(Name) + " was declared with another type"))
    return PoisonValue::get(Result);

  CallInst *Call = CreateCall(M.getOrInsertFunction(Name, Signature), Args);
  // Any function but libdevice's may hold a barrier.
  if (!Name.starts_with("__nv_"))
    Call->setConvergent();
  return Call;
}

Value *KernelBuilder::createMathCall(StringRef Name, ArrayRef<Value *> Args) {
  Type *Ty = Args.empty() ? getFloatTy() : Args.front()->getType();
  if (!requireFunction("createMathCall") ||
      !require(!Args.empty() &&
                   (Ty->is16bitFPTy() || Ty->isFloatTy() || Ty->isDoubleTy()),
               "createMathCall needs a half, bfloat, float or double as the "
               "first argument of " +
                   quote(Name)))
    return PoisonValue::get(Ty);

  Type *Wide = Ty->isDoubleTy() ? Ty : getFloatTy();
  SmallVector<Value *> Widened;
  for (Value *Arg : Args) {
    Type *ArgType = Arg->getType();
    if (!require(ArgType == Ty || !ArgType->isFPOrFPVectorTy(),
                 "createMathCall needs one floating-point type for all "
                 "arguments of " +
                     quote(Name)))
      return PoisonValue::get(Ty);
    Widened.push_back(ArgType == Ty ? CreateFPExt(Arg, Wide) : Arg);
  }
  std::string Symbol = ("__nv_" + Name + (Wide->isFloatTy() ? "f" : "")).str();
  return CreateFPTrunc(createExternalCall(Symbol, Wide, Widened), Ty);
}

Value *KernelBuilder::createPrintf(StringRef Format, ArrayRef<Value *> Args) {
  if (!requireFunction("createPrintf"))
    return PoisonValue::get(getInt32Ty());

  SmallVector<Value *> Promoted = {CreateGlobalString(Format, "format")};
  for (Value *Arg : Args) {
    Type *Ty = Arg->getType();
    uint64_t Bits = Ty->getScalarSizeInBits();
    if (!require((Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()) && Bits <= 64,
                 "createPrintf needs pointers, or numbers of at most 64 bits"))
      return PoisonValue::get(getInt32Ty());
    if (Ty->isPointerTy())
      Arg = CreateAddrSpaceCast(Arg, getPtrTy());
    else if (Ty->isFloatingPointTy())
      Arg = CreateFPExt(Arg, getDoubleTy());
    else
      Arg = CreateIntCast(Arg, getIntNTy(Bits <= 32 ? 32 : 64),
                          /*isSigned=*/Bits > 1);
    Promoted.push_back(Arg);
  }
  auto *Signature =
      FunctionType::get(getInt32Ty(), getPtrTy(), /*isVarArg=*/true);
  return CreateCall(M.getOrInsertFunction("printf", Signature), Promoted);
}
