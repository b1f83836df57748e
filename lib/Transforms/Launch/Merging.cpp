//===- Merging.cpp - Whether blocks and threads can be merged -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Blocks are independent, so any interleaving of their work is one that a GPU
// might have chosen. That ends where one waits for another, and where code
// finds its place in a way that can't be rewritten.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Launch/Merging.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/Symbols.h"
#include "Transforms/Launch/Bodies.h"
#include "Transforms/Launch/Lanes.h"
#include "Transforms/Utils/Cycles.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"
#include "Transforms/Utils/Threads.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvvmify;

/// What a merged kernel may grow to, and what a block's variables may take.
static constexpr uint64_t MaxInstructions = 100000, MaxSharedBytes = 48 << 10;

std::optional<unsigned> nvvmify::axisRead(const Value &Callee,
                                          StringRef Register) {
  StringRef Name = Callee.getName();
  if (!Name.consume_front("llvm.nvvm.read.ptx.sreg.") ||
      !Name.consume_front(Register) || !is_contained({".x", ".y", ".z"}, Name))
    return std::nullopt;
  return Name.back() - 'x';
}

void nvvmify::fixShape(Function &F, StringRef Index, Dim3 Shape) {
  unsigned Extents[] = {Shape.X, Shape.Y, Shape.Z};
  std::string Count = "n" + Index.str();
  for (BasicBlock &BB : F)
    for (Instruction &I : make_early_inc_range(BB)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call)
        continue;
      const Value &Callee = *Call->getCalledOperand();
      std::optional<unsigned> Known;
      if (std::optional<unsigned> Axis = axisRead(Callee, Count)) {
        Known = Extents[*Axis];
      } else if ((Axis = axisRead(Callee, Index))) {
        Call->addRangeRetAttr(
            ConstantRange(APInt(32, 0), APInt(32, Extents[*Axis])));
        Call->setMetadata(LLVMContext::MD_range, nullptr);
        if (Extents[*Axis] == 1)
          Known = 0;
      }
      if (Known) {
        I.replaceAllUsesWith(ConstantInt::get(I.getType(), *Known));
        I.eraseFromParent();
      }
    }
}

static StringRef calleeName(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call ? Call->getCalledOperand()->getName() : "";
}

bool nvvmify::involvesOthers(const Instruction &I) {
  return names(I,
               {"activemask", "bar", "barrier", "bmma", "dmma", "elect", "hmma",
                "imma", "ldmatrix", "match", "mma", "redux", "shfl", "stmatrix",
                "vote", "wmma"},
               {"sync", "aligned"});
}

bool nvvmify::isPrivateWork(const Instruction &I) {
  auto IsOwn = [](const Value *V) {
    return !V->getType()->isPointerTy() ||
           isa<AllocaInst>(getUnderlyingObject(V));
  };
  if (involvesOthers(I) || I.isVolatile() || I.isAtomic())
    return false;
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return IsOwn(Store->getPointerOperand());
  if (const auto *Write = dyn_cast<MemIntrinsic>(&I))
    return IsOwn(Write->getRawDest());
  if (calleeName(I).starts_with("__nv_"))
    return all_of(cast<CallInst>(I).args(), IsOwn);
  return !I.mayHaveSideEffects() || isAssumeLikeIntrinsic(&I);
}

static void addShared(Value *V, SetVector<GlobalVariable *> &Found) {
  if (auto *GV = dyn_cast<GlobalVariable>(V);
      GV && GV->getAddressSpace() == SharedSpace)
    Found.insert(GV);
  else if (isa<ConstantExpr, ConstantAggregate>(V))
    for (Value *Operand : cast<User>(V)->operands())
      addShared(Operand, Found);
}

SetVector<GlobalVariable *> nvvmify::sharedVariablesOf(Function &F) {
  SetVector<GlobalVariable *> Found;
  for (Instruction &I : instructions(F))
    for (Value *Operand : I.operands())
      addShared(Operand, Found);
  return Found;
}

/// Whether \p I may show what another thread has done meanwhile.
static bool listens(const Instruction &I) {
  return isa<FenceInst>(I) || names(I, {"fence", "membar", "nanosleep"}) ||
         (!I.use_empty() && (I.isAtomic() || I.isVolatile() ||
                             names(I, {"atom", "atomic", "mbarrier"},
                                   {"acquire", "relaxed", "volatile"}) ||
                             (I.mayHaveSideEffects() &&
                              !assemblyOf(I).empty() && names(I, {"ld"}))));
}

/// Whether merging has to rewrite \p I, or to know where it is.
static bool dependsOnPlace(const Instruction &I) {
  SetVector<GlobalVariable *> Shared;
  for (Value *Operand : I.operands())
    addShared(Operand, Shared);
  return !Shared.empty() || involvesOthers(I) || listens(I) ||
         names(I, {"exit"}) ||
         calleeName(I).starts_with("llvm.nvvm.read.ptx.sreg.");
}

void nvvmify::prepareForMerging(Function &Kernel) {
  FunctionsThatRun Placed(*Kernel.getParent(), dependsOnPlace);
  flatten(Kernel, [&](const Function &F) { return Placed.contains(&F); });
  copyWrittenParameters(Kernel);

  // Every way out leads through one block, where merged threads meet again.
  auto *Exit = BasicBlock::Create(Kernel.getContext(), "exit");
  for (BasicBlock &BB : Kernel) {
    auto Leave = find_if(BB, [](Instruction &I) {
      return intrinsicOf(I) == Intrinsic::nvvm_exit;
    });
    if (Leave != BB.end())
      changeToUnreachable(&*Leave);
    if (isa<ReturnInst, UnreachableInst>(BB.getTerminator()))
      ReplaceInstWithInst(BB.getTerminator(), BranchInst::Create(Exit));
  }
  Exit->insertInto(&Kernel);
  IRBuilder<>(Exit).CreateRetVoid();
  EliminateUnreachableBlocks(Kernel);
  flatten(Kernel);
}

std::string nvvmify::whyItMayWait(Function &Kernel) {
  FunctionsThatRun Listening(*Kernel.getParent(), listens);
  for (Function *F : functionsReached(Kernel)) {
    if (F->isDeclaration())
      continue;
    BlocksInCycles Repeated(*F);
    for (Instruction &I : instructions(F)) {
      StringRef PTX = assemblyOf(I);
      // What is left of a listener after inlining may be recursive.
      if (Listening.reachedBy(I) &&
          (Repeated.contains(I) || F != &Kernel || PTX.contains("bra")))
        return "it may wait for other threads, in a loop that has an atomic, a "
               "volatile read or a fence";
      if (names(I, {"griddepcontrol"}) || calleeName(I).contains(".envreg") ||
          PTX.contains("%envreg"))
        return "it synchronizes with other blocks or grids";
    }
  }
  return "";
}

static std::string whyNotCall(const CallInst &Call, bool MergesThreads) {
  StringRef Name = calleeName(Call), PTX = assemblyOf(Call);
  const Function *Callee = Call.getCalledFunction();
  if (!Callee && !Call.isInlineAsm())
    return "it calls a function through a pointer";
  if (Callee && isUnknownCode(*Callee))
    return "it calls " + quote(displayName(Name)) +
           ", whose code it can't be sure of";

  for (StringRef Register : {"tid", "ntid", "ctaid", "nctaid"})
    if (PTX.contains(("%" + Register).str()))
      return ("its inline PTX reads %" + Register).str();
  for (StringRef Register :
       {"cluster", "ncluster", "is_explicit", "smid", "warpid", "dynamic_smem",
        "total_smem", "aggr_smem"})
    if (PTX.contains(("%" + Register).str()) ||
        Name.contains((".sreg." + Register).str()))
      return ("it reads the register %" + Register).str();
  if (MergesThreads && (PTX.contains("%lane") || Name.contains(".sreg.lane") ||
                        involvesOthers(Call)))
    return "its threads work together";
  if (names(Call,
            {"call", "clusterlaunchcontrol", "cp", "exit", "getctarank", "mapa",
             "mbarrier", "ret", "setmaxnreg", "tcgen05", "wgmma"},
            {"cluster", "arrive"}) ||
      PTX.contains(" .shared") || PTX.starts_with(".shared") ||
      PTX.contains("_param_") || Call.cannotDuplicate())
    return "it has an operation that belongs to one block: " +
           quote(PTX.empty() ? Name : PTX.trim().take_front(40));
  // Each of the merged blocks would need barriers of its own.
  if (names(Call, {"bar", "barrier"}) && !names(Call, {}, {"all", "warp"}) &&
      PTX.trim() != "bar.sync 0;")
    return "it has a barrier for a part of the block";
  return "";
}

static std::string whyNotShare(Function &Kernel, Merging How) {
  uint64_t Bytes = 0;
  for (GlobalVariable *GV : sharedVariablesOf(Kernel)) {
    if (How.Threads > 1)
      return "its threads share memory";
    if (GV->isDeclaration())
      return "it uses dynamic shared memory";
    Bytes += alignTo(
        Kernel.getDataLayout().getTypeAllocSize(GV->getValueType()), 16);
  }
  if (Bytes * How.Blocks > MaxSharedBytes)
    return "the blocks' shared variables would take more than 48 KiB";
  for (Argument &A : Kernel.args())
    if (A.getType() == PointerType::get(A.getContext(), SharedSpace))
      return "it uses dynamic shared memory";
  for (GlobalVariable &GV : Kernel.getParent()->globals()) {
    SetVector<GlobalVariable *> Named;
    if (GV.hasInitializer() && !GV.getName().starts_with("llvm."))
      addShared(GV.getInitializer(), Named);
    if (!Named.empty())
      return quote(displayName(GV.getName())) +
             " holds the address of a shared variable";
  }
  return "";
}

std::string nvvmify::whyNotMerge(Function &Kernel, Merging How) {
  if (std::string Why = whyItMayWait(Kernel); !Why.empty())
    return Why;
  if (Kernel.hasFnAttribute("nvvm.cluster_dim") ||
      Kernel.hasFnAttribute("nvvm.blocksareclusters"))
    return "it runs in clusters";
  for (Function *F : functionsReached(Kernel))
    for (Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (std::string Why = whyNotCall(*Call, How.Threads > 1); !Why.empty())
          return Why;
      if (F != &Kernel && dependsOnPlace(I))
        return quote(displayName(F->getName())) +
               " depends on its block, and can't be inlined";
      if (F != &Kernel)
        continue;
      if (auto *Alloca = dyn_cast<AllocaInst>(&I);
          Alloca && !Alloca->isStaticAlloca())
        return "its stack grows as it runs";
      if (I.getType()->isTokenTy() || I.getParent()->hasAddressTaken() ||
          (I.isTerminator() &&
           !isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(I)))
        return "its control flow can't be copied";
    }
  if (uint64_t(Kernel.getInstructionCount()) * How.Blocks > MaxInstructions)
    return "it is too large";
  if (std::string Why = whyNotShare(Kernel, How); !Why.empty())
    return Why;
  return Lanes(Kernel, How).obstacle();
}
