//===- HostLaunches.cpp - Send a program's launches to our runtime --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Some calls of the CUDA runtime go to a hook in libnvvmify.so instead, which
// lib/CAPI/Hooks.cpp defines. The library is loaded at the first launch, so the
// program links as before, and runs without it:
//
//   cudaLaunchKernel(arguments...)
//
// becomes
//
//   hook = dlsym(dlopen("libnvvmify.so.1"), "nvvmify_hook_launch");  // once
//   hook ? hook(arguments..., &calls) : cudaLaunchKernel(arguments...)
//
// Each shared library of a program may have its own copy of the CUDA runtime,
// so `calls` names the functions of the right one.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "Support/OwnFile.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

using namespace llvm;
using namespace nvvmify;

namespace {
struct Hook {
  StringLiteral Function, Name;
  /// The others have nothing to do unless there has been a launch.
  bool Loads;
};
} // namespace

static constexpr Hook Hooks[] = {
    {"cudaLaunchKernel", "nvvmify_hook_launch", true},
    {"cudaLaunchKernel_ptsz", "nvvmify_hook_launch", true},
    {"cudaLaunchKernelExC", "nvvmify_hook_launch_ex", true},
    {"cudaLaunchKernelExC_ptsz", "nvvmify_hook_launch_ex", true},
    {"cudaDeviceReset", "nvvmify_hook_reset", false},
    {"__cudaUnregisterFatBinary", "nvvmify_hook_unregister", false}};

static constexpr Hook WriteConstant = {"cudaMemcpyToSymbol",
                                       "nvvmify_hook_write_constant", true};

static constexpr StringLiteral Library = "libnvvmify.so.1";

static std::string libraryBesidePlugin() {
  SmallString<256> Path(ownFolder());
  sys::path::append(Path, Library);
  return Path.str().str();
}

/// Emits `First ? First : Otherwise()`.
static Value *orElse(IRBuilder<> &B, Value *First,
                     function_ref<Value *()> Otherwise) {
  BasicBlock *From = B.GetInsertBlock();
  auto *Else = BasicBlock::Create(B.getContext(), "", From->getParent()),
       *Join = BasicBlock::Create(B.getContext(), "", From->getParent());
  B.CreateCondBr(B.CreateIsNull(First), Else, Join);
  B.SetInsertPoint(Else);
  Value *Second = Otherwise();
  Else = B.GetInsertBlock();
  B.CreateBr(Join);
  B.SetInsertPoint(Join);
  PHINode *Either = B.CreatePHI(First->getType(), 2);
  Either->addIncoming(First, From);
  Either->addIncoming(Second, Else);
  return Either;
}

/// The hook, or \p None.
static Value *findHook(IRBuilder<> &B, const Hook &H, Value *None) {
  Module &M = *B.GetInsertBlock()->getModule();
  Type *Ptr = B.getPtrTy();
  auto Open = [&](StringRef Path) -> Value * {
    return B.CreateCall(
        M.getOrInsertFunction("dlopen", Ptr, Ptr, B.getInt32Ty()),
        {B.CreateGlobalString(Path),
         B.getInt32(RTLD_LAZY | (H.Loads ? 0 : RTLD_NOLOAD))});
  };
  Value *Handle =
      orElse(B, Open(Library), [&] { return Open(libraryBesidePlugin()); });
  // With a null handle this searches the whole program, to no harm.
  Value *Found = B.CreateCall(M.getOrInsertFunction("dlsym", Ptr, Ptr, Ptr),
                              {Handle, B.CreateGlobalString(H.Name)});
  // The program must not find our failures there.
  B.CreateCall(M.getOrInsertFunction("dlerror", Ptr));
  return B.CreateSelect(B.CreateIsNull(Found), None, Found);
}

/// A RuntimeCalls, as lib/Runtime/CudaPrograms.h declares it.
static Constant *makeCalls(Function &Original) {
  Module &M = *Original.getParent();
  IRBuilder<> B(M.getContext());
  auto Get = [&](StringRef Name, auto... Parameters) {
    return cast<Constant>(
        M.getOrInsertFunction(Name, B.getInt32Ty(), Parameters...).getCallee());
  };
  Constant *Calls = ConstantStruct::getAnon(
      {&Original, Get("cudaGetFuncBySymbol", B.getPtrTy(), B.getPtrTy()),
       Get("cudaGetSymbolAddress", B.getPtrTy(), B.getPtrTy()),
       Get("cudaGetSymbolSize", B.getPtrTy(), B.getPtrTy()),
       Get("cudaPeekAtLastError"), Get("cudaGetLastError"),
       B.getInt32(Original.getName().ends_with("_ptsz"))});
  return new GlobalVariable(M, Calls->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, Calls, "calls");
}

static Function *wrap(Function &Original, const Hook &H) {
  Module &M = *Original.getParent();
  LLVMContext &C = M.getContext();
  FunctionType *T = Original.getFunctionType();
  Function *Wrapper = Function::createWithDefaultAttr(
      T, GlobalValue::LinkOnceODRLinkage, 0, "__nvvmify_" + H.Function, &M);
  Wrapper->setVisibility(GlobalValue::HiddenVisibility);
  Wrapper->setComdat(M.getOrInsertComdat(Wrapper->getName()));
  Wrapper->addFnAttr(Attribute::NoInline);
  if (&H != &WriteConstant)
    Original.replaceAllUsesWith(Wrapper);

  IRBuilder<> B(BasicBlock::Create(C, "", Wrapper));
  PointerType *Ptr = B.getPtrTy();
  auto Find = [&] { return findHook(B, H, &Original); };
  Value *Target = nullptr;
  if (H.Loads) {
    auto *Known = new GlobalVariable(M, Ptr, /*isConstant=*/false,
                                     GlobalValue::PrivateLinkage,
                                     ConstantPointerNull::get(Ptr), "hook");
    LoadInst *Earlier = B.CreateLoad(Ptr, Known);
    Earlier->setAtomic(AtomicOrdering::Acquire);
    Target = orElse(B, Earlier, [&] {
      Value *Found = Find();
      B.CreateStore(Found, Known)->setAtomic(AtomicOrdering::Release);
      return Found;
    });
  } else {
    Target = Find();
  }

  auto *Plain = BasicBlock::Create(C, "plain", Wrapper),
       *Hooked = BasicBlock::Create(C, "hooked", Wrapper);
  B.CreateCondBr(B.CreateICmpEQ(Target, &Original), Plain, Hooked);
  auto Args = to_vector_of<Value *>(make_pointer_range(Wrapper->args()));
  auto Forward = [&](BasicBlock *In, Value *To) {
    B.SetInsertPoint(In);
    auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
    Value *Result = B.CreateCall(
        FunctionType::get(T->getReturnType(), Types, /*isVarArg=*/false), To,
        Args);
    B.CreateRet(T->getReturnType()->isVoidTy() ? nullptr : Result);
  };
  Forward(Plain, &Original);
  // As the last argument, it leaves the others where they were.
  Args.push_back(makeCalls(Original));
  Forward(Hooked, Target);
  return Wrapper;
}

/// Whether \p U is the operand \p Index of a call of the CUDA runtime's
/// function
/// \p Name, or of its C++ template, which takes the same.
static bool isPassedTo(const Use &U, StringRef Name, unsigned Index) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  StringRef Callee = Call ? Call->getCalledOperand()->getName() : "";
  return U.getOperandNo() == Index &&
         (Callee == Name ||
          Callee.starts_with(("_ZL" + Twine(Name.size()) + Name + "I").str()));
}

/// The copies to variables in constant memory that nothing else can change.
static SmallVector<CallBase *> findConstantWrites(Module &M) {
  SmallVector<CallBase *> Writes;
  for (GlobalVariable &Shadow : M.globals()) {
    bool IsConstant = false;
    SmallVector<CallBase *> Own;
    auto IsKnown = [&](Use &U) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      if (isPassedTo(U, "__cudaRegisterVar", 1)) {
        constexpr unsigned ConstantFlag = 6;
        return IsConstant = !cast<Constant>(Call->getArgOperand(ConstantFlag))
                                 ->isNullValue();
      }
      if (isPassedTo(U, WriteConstant.Function, 0) && Call->arg_size() == 5) {
        Own.push_back(Call);
        return true;
      }
      return isPassedTo(U, "cudaMemcpyFromSymbol", 1) ||
             isPassedTo(U, "cudaGetSymbolSize", 1);
    };
    if (Shadow.hasLocalLinkage() && all_of(Shadow.uses(), IsKnown) &&
        IsConstant)
      append_range(Writes, Own);
  }
  return Writes;
}

void plugin::hookLaunches(Module &M) {
  for (const Hook &H : Hooks)
    if (Function *F = M.getFunction(H.Function);
        F && F->isDeclaration() && !F->use_empty() &&
        !M.getFunction(("__nvvmify_" + H.Function).str()))
      wrap(*F, H);

  SmallVector<CallBase *> Writes = findConstantWrites(M);
  // With a default stream for each thread, the function has another name.
  Function *Write = M.getFunction(WriteConstant.Function);
  Function *Wrapper =
      Write && !Writes.empty() ? wrap(*Write, WriteConstant) : nullptr;
  for (CallBase *Call : Writes)
    if (Wrapper)
      Call->setCalledFunction(Wrapper);
}
