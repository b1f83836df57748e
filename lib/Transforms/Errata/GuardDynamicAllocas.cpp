//===- GuardDynamicAllocas.cpp - Allocas of variable size -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Four faults call for care with these:
//
// - Erratum::AllocaInLoop: libNVVM gives an alloca of a known size one slot,
//   however often it runs. Where the address may outlive its iteration, the
//   size is hidden.
// - Erratum::DynamicAllocaInCallee: in a device function whose frame is aligned
//   to more than 8 bytes, ptxas may keep the frame pointer in the register that
//   holds the caller's stack pointer. Kernels have no caller, so such a
//   function is inlined wherever that is possible, and reported elsewhere.
// - Erratum::DynamicAllocaWithoutFrame: in a kernel with no frame, ptxas
//   mistakes the alloca for a variable that it has put in registers, and stores
//   the arguments of calls at misaligned addresses. So the kernel gets a frame
//   that ptxas must keep, and align.
// - Erratum::DynamicAllocaOfBytes: the legacy reader can take a dynamic alloca
//   of bytes for a single byte, so it must not see what the uses point to.
//
// In a kernel,
//
//   %p = alloca i8, i32 %n
//   store i32 1, ptr %p
//
// becomes
//
//   call void asm sideeffect "{ .local .align 16 .b8 __pad[16]; ... }"
//   %p = alloca i8, i32 %n
//   store i32 1, ptr opaque(%p)
//
// opaque() stands for empty inline PTX, through which libNVVM can't see.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvvmify;

static bool isDynamicAlloca(const Instruction &I) {
  const auto *Alloca = dyn_cast<AllocaInst>(&I);
  return Alloca && !Alloca->isStaticAlloca();
}

static bool hasDynamicAlloca(const Function &F) {
  return any_of(instructions(F), isDynamicAlloca);
}

static void hideSizesInLoops(Function &F) {
  BlocksInCycles Repeated(F);
  for (Instruction &I : instructions(F))
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && Repeated.contains(I) && mayOutliveIteration(*Alloca)) {
      IRBuilder<> B(Alloca);
      Alloca->setOperand(0, opaque(B, Alloca->getArraySize()));
    }
}

static void inlineCalls(Function &F) {
  for (User *U : to_vector(F.users()))
    if (auto *Call = dyn_cast<CallInst>(U);
        Call && Call->getCalledFunction() == &F) {
      InlineFunctionInfo Info;
      InlineFunction(*Call, Info);
    }
}

static void inlineAll(Module &M, Context &Ctx) {
  // Callees come first, since inlining one puts its callers at risk.
  SmallVector<std::pair<Function *, bool>> BottomUp;
  {
    CallGraph Graph(M);
    for (auto SCC = scc_begin(&Graph); !SCC.isAtEnd(); ++SCC)
      for (const CallGraphNode *Node : *SCC)
        if (Node->getFunction())
          BottomUp.emplace_back(Node->getFunction(), SCC.hasCycle());
  }

  for (auto [F, IsRecursive] : BottomUp) {
    if (isKernel(*F) || !hasDynamicAlloca(*F))
      continue;
    if (!IsRecursive && !F->isInterposable() && isInlineViable(*F).isSuccess())
      inlineCalls(*F);
    F->removeDeadConstantUsers();
    if (!F->use_empty())
      Ctx.report(Severity::Warning, *F,
                 "a function with a dynamic alloca can't be inlined here, and "
                 "ptxas may corrupt its caller's stack",
                 "give the alloca a fixed size, or call the function directly "
                 "and without recursion");
    else if (F->isDiscardableIfUnused())
      F->eraseFromParent();
    else
      Ctx.report(Severity::Warning, *F,
                 "a function with a dynamic alloca is exported, and ptxas may "
                 "corrupt the stack of a caller in another module",
                 "give the alloca a fixed size, or compile the callers' IR "
                 "with it and make it internal");
  }
}

static void padFrame(Function &Kernel) {
  IRBuilder<> B(&Kernel.front(), Kernel.front().getFirstNonPHIOrDbgOrAlloca());
  inlinePTX(B,
            "{ .local .align 16 .b8 __pad[16]; .reg .b64 %__p; cvta.local.u64 "
            "%__p, __pad; st.volatile.u8 [%__p], 0; }",
            B.getVoidTy(), {}, Effects::Volatile);
}

static void hideBounds(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (!isDynamicAlloca(I))
      continue;
    SmallVector<Use *> Uses(make_pointer_range(I.uses()));
    IRBuilder<> B(I.getNextNode());
    Value *Hidden = opaque(B, &I);
    for (Use *U : Uses)
      if (!cast<Instruction>(U->getUser())->isLifetimeStartOrEnd())
        U->set(Hidden);
  }
}

void nvvmify::guardDynamicAllocas(Module &M, Context &Ctx) {
  if (M.getNamedMetadata(LegalMark) || none_of(M, hasDynamicAlloca))
    return;
  if (Ctx.has(Erratum::AllocaInLoop))
    for_each(make_filter_range(M, hasDynamicAlloca), hideSizesInLoops);
  if (Ctx.has(Erratum::DynamicAllocaInCallee))
    inlineAll(M, Ctx);
  for (Function &F : make_filter_range(M, hasDynamicAlloca)) {
    if (isKernel(F) && Ctx.has(Erratum::DynamicAllocaWithoutFrame))
      padFrame(F);
    if (Ctx.has(Erratum::DynamicAllocaOfBytes))
      hideBounds(F);
  }
}
