//===- Marks.cpp - What our headers leave to the plugin -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

SetVector<GlobalObject *> plugin::takeMarked(Module &M, StringRef Mark) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return {};
  SetVector<GlobalObject *> Found;
  SmallVector<Constant *> Others;
  for (Value *Operand : List->getInitializer()->operands()) {
    auto *Entry = cast<Constant>(Operand);
    auto *GV =
        dyn_cast<GlobalObject>(Entry->getOperand(0)->stripPointerCasts());
    if (StringRef Text; GV &&
                        getConstantStringInfo(
                            Entry->getOperand(1)->stripPointerCasts(), Text) &&
                        Text == Mark)
      Found.insert(GV);
    else
      Others.push_back(Entry);
  }
  if (Found.empty())
    return {};
  if (Others.empty())
    List->eraseFromParent();
  else
    List->replaceInitializer(ConstantArray::get(
        ArrayType::get(Others.front()->getType(), Others.size()), Others));
  return Found;
}

void plugin::restoreBarrierDestructor(Module &M) {
  for (GlobalObject *Marked : takeMarked(M, "nvvmify.invalidates")) {
    // Of the destructor's forms, one calls the other.
    auto *F = dyn_cast<Function>(Marked);
    if (!F || F->empty() || F->arg_empty() ||
        any_of(instructions(F), IsaPred<CallInst>))
      continue;
    IRBuilder<> B(F->back().getTerminator());
    B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), B.getPtrTy(),
                                                  /*isVarArg=*/false),
                                "{ .reg .pred p; isspacep.shared p, $0; "
                                "@p mbarrier.inval.b64 [$0]; }",
                                "l,~{memory}", /*hasSideEffects=*/true),
                 F->getArg(0));
  }
}
