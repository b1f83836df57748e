//===- LowerConstructors.cpp - Constructors become kernels ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The constructors that could not be folded run in one kernel, and the
// destructors in another. The loader launches both.
//
//   @llvm.global_ctors = [{ i32 2, ptr @g, ... }, { i32 1, ptr @f, ... }]
//
// becomes
//
//   define ptx_kernel void @__nvvmify_init() {
//     call void @__nvvmify_init_1_9f3a()      ; calls @f
//     call void @__nvvmify_init_2_9f3a()      ; calls @g
//
// The functions in between are external, so that a link of several modules can
// replace their kernels with one that calls them all.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvvmify;

/// Tells \p M from the other modules of a link.
static std::string identityOf(const Module &M) {
  std::string Text = utostr(StructuralHash(M, /*DetailedHash=*/true));
  for (const GlobalValue &GV : M.global_values())
    Text += GV.getName();
  return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true);
}

static Function *defineCaller(Module &M, StringRef Name,
                              MutableArrayRef<Constant *> Callees,
                              bool InReverse) {
  if (InReverse)
    std::reverse(Callees.begin(), Callees.end());
  auto *Type = FunctionType::get(Type::getVoidTy(M.getContext()), false);
  Function *F = Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", F));
  for (Constant *Callee : Callees)
    B.CreateCall(Type, Callee);
  B.CreateRetVoid();
  return F;
}

static void lowerList(Module &M, Context &Ctx, StringRef List, StringRef Name) {
  GlobalVariable *GV = M.getNamedGlobal(List);
  if (!GV || !GV->use_empty())
    return;
  std::string Identity = identityOf(M);
  std::map<uint64_t, SmallVector<Constant *>> ByPriority;
  if (GV->hasInitializer())
    for (Value *Operand : GV->getInitializer()->operands()) {
      auto *Entry = cast<Constant>(Operand);
      auto *Priority = dyn_cast<ConstantInt>(Entry->getAggregateElement(0U));
      if (Constant *F = Entry->getAggregateElement(1U);
          Priority && !F->isNullValue())
        ByPriority[Priority->getZExtValue()].push_back(F);
    }
  GV->eraseFromParent();
  if (ByPriority.empty())
    return;
  if (M.getNamedValue(Name))
    return Ctx.error(
        M, "the module has both " + List + " and a symbol " + quote(Name),
        "link the original modules, rather than legalized ones");

  SmallVector<Constant *> Groups;
  for (auto &[Priority, Functions] : ByPriority) {
    std::string Group = (Name + "_" + Twine(Priority) + "_" + Identity).str();
    Groups.push_back(defineCaller(M, Group, Functions, Name == FiniKernel));
    Constant *Zero = ConstantInt::get(Type::getInt8Ty(M.getContext()), 0);
    M.insertGlobalVariable(new GlobalVariable(
        Zero->getType(), /*isConstant=*/false, GlobalValue::ExternalLinkage,
        Zero, Group + AnnouncementSuffix, GlobalValue::NotThreadLocal,
        GlobalSpace));
  }
  Function *Kernel = defineCaller(M, Name, Groups, Name == FiniKernel);
  Kernel->setCallingConv(CallingConv::PTX_Kernel);
  // The link can make PTX's kernel weak when it needs to, but not LTO-IR's.
  if (Ctx.ForLTO)
    Kernel->setLinkage(GlobalValue::WeakAnyLinkage);
  Ctx.report(Severity::Note, M,
             Twine(Name == InitKernel ? "constructors" : "destructors") +
                 " run in the kernel " + quote(Name),
             Twine("nvvmify's loader launches it; any other must too, with one "
                   "thread, ") +
                 (Name == InitKernel ? "after loading" : "before unloading"));
}

void nvvmify::lowerConstructors(Module &M, Context &Ctx) {
  lowerList(M, Ctx, "llvm.global_ctors", InitKernel);
  lowerList(M, Ctx, "llvm.global_dtors", FiniKernel);
  // A constructor may itself be a kernel.
  lowerKernelCalls(M, Ctx);
}
