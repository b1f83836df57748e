//===- Managed.cpp - __managed__ variables --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In device code, such a variable only needs NVVM's annotation. In host code,
// clang has made a shadow for it, as for any device variable. The CUDA runtime
// wants a pointer instead, which it fills in once the module is loaded:
//
//   __cudaRegisterVar(handle, &count, ...);  count += 1;
//
// becomes
//
//   __cudaRegisterManagedVar(handle, &pointer, ...);  *loaded(&pointer) += 1;
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::plugin;

static void refuse(GlobalVariable &GV, const Twine &Why) {
  GV.getContext().emitError("nvvmify: the managed variable '" +
                            demangle(GV.getName()) + "' " + Why +
                            "\n  hint: use cudaMallocManaged");
}

static void annotate(GlobalVariable &GV) {
  LLVMContext &C = GV.getContext();
  GV.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(MDNode::get(
          C, {ValueAsMetadata::get(&GV), MDString::get(C, "managed"),
              ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(C), 1))}));
  appendToUsed(*GV.getParent(), &GV);
}

/// A function that has the module loaded, and then reads \p Pointer.
static Function *makeGetter(GlobalVariable &Pointer, GlobalVariable &Handle) {
  Module &M = *Pointer.getParent();
  IRBuilder<> B(M.getContext());
  Function *Getter = Function::createWithDefaultAttr(
      FunctionType::get(B.getPtrTy(), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, 0, Pointer.getName() + ".get", &M);
  auto *Entry = BasicBlock::Create(M.getContext(), "", Getter),
       *Load = BasicBlock::Create(M.getContext(), "load", Getter),
       *Read = BasicBlock::Create(M.getContext(), "read", Getter);
  B.SetInsertPoint(Entry);
  B.CreateCondBr(B.CreateIsNull(B.CreateLoad(B.getPtrTy(), &Pointer)), Load,
                 Read);
  B.SetInsertPoint(Load);
  B.CreateCall(
      M.getOrInsertFunction("__cudaInitModule", B.getInt8Ty(), B.getPtrTy()),
      B.CreateLoad(B.getPtrTy(), &Handle));
  B.CreateBr(Read);
  B.SetInsertPoint(Read);
  B.CreateRet(B.CreateLoad(B.getPtrTy(), &Pointer));
  return Getter;
}

static void redirectShadow(GlobalVariable &Shadow) {
  Module &M = *Shadow.getParent();
  // Without device code, as with --cuda-host-only, nothing is registered.
  GlobalVariable *Handle = M.getNamedGlobal("__cuda_gpubin_handle");
  if (!Handle)
    return;
  auto *T = PointerType::get(M.getContext(), 0);
  auto *Pointer = new GlobalVariable(
      M, T, /*isConstant=*/false, GlobalValue::InternalLinkage,
      ConstantPointerNull::get(T), Shadow.getName() + ".managed");
  Function *Getter = makeGetter(*Pointer, *Handle);
  removeFromUsedLists(M, [&](Constant *C) { return C == &Shadow; });
  Shadow.removeDeadConstantUsers();
  convertUsersOfConstantsToInstructions(&Shadow);

  DenseMap<BasicBlock *, Value *> Addresses;
  for (Use &U : make_early_inc_range(Shadow.uses())) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    if (!I)
      return refuse(Shadow, "has no address that a constant could hold");
    if (auto *Call = dyn_cast<CallInst>(I);
        Call && Call->getCalledOperand()->getName() == "__cudaRegisterVar") {
      Call->setCalledFunction(M.getOrInsertFunction("__cudaRegisterManagedVar",
                                                    Call->getFunctionType()));
      U = Pointer;
      continue;
    }
    auto *Phi = dyn_cast<PHINode>(I);
    BasicBlock *BB = Phi ? Phi->getIncomingBlock(U) : I->getParent();
    Value *&Address = Addresses[BB];
    if (!Address)
      Address = IRBuilder<>(BB, BB->getFirstInsertionPt()).CreateCall(Getter);
    U = Address;
  }
}

void plugin::lowerManagedVariables(Module &M) {
  for (GlobalObject *Marked : takeMarked(M, "nvvmify.managed")) {
    auto *GV = dyn_cast<GlobalVariable>(Marked);
    if (!GV)
      continue;
    if (Clang::get()->IsRelocatable)
      refuse(*GV, "can't be registered with -fgpu-rdc");
    else if (M.getTargetTriple().isNVPTX())
      annotate(*GV);
    else
      redirectShadow(*GV);
  }
}
