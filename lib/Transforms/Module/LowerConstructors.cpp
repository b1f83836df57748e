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
//     call void @f()
//     call void @g()
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/Symbols.h"
#include "Transforms/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static void lowerList(Module &M, Context &Ctx, StringRef List, StringRef Name) {
  GlobalVariable *GV = M.getNamedGlobal(List);
  if (!GV || !GV->use_empty())
    return;
  std::multimap<uint64_t, Constant *> ByPriority;
  if (GV->hasInitializer())
    for (Value *Operand : GV->getInitializer()->operands()) {
      auto *Entry = cast<Constant>(Operand);
      auto *Priority = dyn_cast<ConstantInt>(Entry->getAggregateElement(0U));
      if (Constant *F = Entry->getAggregateElement(1U);
          Priority && !F->isNullValue())
        ByPriority.emplace(Priority->getZExtValue(), F);
    }
  GV->eraseFromParent();
  if (ByPriority.empty())
    return;
  if (M.getNamedValue(Name))
    return Ctx.error(
        M, "the module has both " + List + " and a symbol " + quote(Name),
        "link the original modules, rather than legalized ones");
  SmallVector<Constant *> Functions(make_second_range(ByPriority));
  if (Name == FiniKernel)
    std::reverse(Functions.begin(), Functions.end());

  auto *Type = FunctionType::get(Type::getVoidTy(M.getContext()), false);
  Function *Kernel =
      Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
  Kernel->setCallingConv(CallingConv::PTX_Kernel);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", Kernel));
  for (Constant *F : Functions)
    B.CreateCall(Type, F);
  B.CreateRetVoid();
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
