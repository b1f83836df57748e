//===- RestateIntrinsics.cpp - NVVM intrinsics in other terms -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Two kinds of llvm.nvvm intrinsic can be neither passed on to libNVVM nor
// borrowed from LLVM's back end as they are:
//
// - Some of LLVM's are no instruction, or its back end gets them wrong.
// - Some exist only in NVIDIA's NVVM IR specification. They have a mode operand
//   where LLVM has an intrinsic for each mode.
//
// The second kind is restated as LLVM's. It is then checked against the target
// like any other, and its mode need not be a constant.
//
//   call void @llvm.nvvm.membar(i32 1)
//
// becomes
//
//   call void @llvm.nvvm.membar.cta()
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

//===--- LLVM's intrinsics ------------------------------------------------===//

/// Every GPU since Maxwell executes `ldu` as a load through the read-only
/// cache, and a load can have any type.
static Value *restateUniformLoad(IRBuilderBase &B, CallInst &Call) {
  Value *Pointer = Call.getArgOperand(0);
  if (Pointer->getType()->getPointerAddressSpace() == GenericSpace)
    Pointer = B.CreateAddrSpaceCast(Pointer, B.getPtrTy(GlobalSpace));
  // The instruction needs the type's own alignment, whatever the operand says.
  LoadInst *Load = B.CreateLoad(Call.getType(), Pointer);
  Load->setMetadata(LLVMContext::MD_invariant_load,
                    MDNode::get(B.getContext(), {}));
  return Load;
}

/// The back end takes any pointer here for a generic one, without converting.
static Value *restateScopedAtomic(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Value *> Arguments = argumentsOf(Call);
  if (Arguments[0]->getType() == B.getPtrTy())
    return nullptr;
  Arguments[0] = B.CreateAddrSpaceCast(Arguments[0], B.getPtrTy());
  return rebuild(B, Call, Call.getType(), Arguments);
}

static Value *restateLLVMs(IRBuilderBase &B, CallInst &Call, Context &Ctx) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_internal_addrspace_wrap:
    return B.CreateAddrSpaceCast(Call.getArgOperand(0), Call.getType());
  case Intrinsic::nvvm_ldu_global_f:
  case Intrinsic::nvvm_ldu_global_i:
  case Intrinsic::nvvm_ldu_global_p:
    return restateUniformLoad(B, Call);
  case Intrinsic::nvvm_pm_event_mask: {
    // The back end prints the mask as signed, which ptxas refuses.
    const auto *Mask = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    if (!Mask || !Mask->isNegative() || !Ctx.has(Erratum::SignedEventMask))
      return nullptr;
    return inlinePTX(B, "pmevent.mask " + Twine(Mask->getZExtValue()) + ";",
                     B.getVoidTy(), {}, Effects::Volatile, /*Convergent=*/true);
  }
  case Intrinsic::nvvm_reflect:
    Ctx.error(Call,
              "the argument of llvm.nvvm.reflect is not a constant string",
              "pass the string directly");
    return nothing(Call);
  case Intrinsic::nvvm_texsurf_handle:
    return B.CreateIntrinsic(Call.getType(),
                             Intrinsic::nvvm_texsurf_handle_internal,
                             Call.getArgOperand(1));
  case Intrinsic::nvvm_texsurf_handle_internal: {
    Value *Variable = Call.getArgOperand(0)->stripPointerCasts();
    if (isa<GlobalVariable>(Variable) &&
        Variable->getType() == B.getPtrTy(GlobalSpace))
      return Variable == Call.getArgOperand(0)
                 ? nullptr
                 : rebuild(B, Call, Call.getType(), Variable);
    Ctx.error(Call,
              "a texture or surface handle is taken of something other than a "
              "variable in address space 1",
              "pass a texture object instead");
    return nothing(Call);
  }
  default:
    return Call.getCalledOperand()->getName().starts_with(
               "llvm.nvvm.atomic.") &&
                   Ctx.has(Erratum::ScopedAtomicPointer)
               ? restateScopedAtomic(B, Call)
               : nullptr;
  }
}

//===--- libNVVM's intrinsics ---------------------------------------------===//

namespace {
/// A value of a mode operand, and LLVM's intrinsic for it.
struct Mode {
  unsigned Number;
  Intrinsic::ID ID;
};
} // namespace

/// Calls \p ID, and shapes its result as \p T. A vote returns either member of
/// a pair.
static Value *callAs(IRBuilderBase &B, Type *T, Intrinsic::ID ID,
                     ArrayRef<Value *> Arguments) {
  Value *Result = B.CreateIntrinsic(ID, Arguments);
  if (Result->getType() == T)
    return Result;
  return B.CreateInsertValue(Constant::getNullValue(T), Result,
                             Result->getType()->isIntegerTy(1) ? 1 : 0);
}

/// Calls the intrinsic that argument \p Index selects, on the other arguments.
static Value *selectMode(IRBuilderBase &B, CallInst &Call, unsigned Index,
                         ArrayRef<Mode> Modes, Context &Ctx) {
  Type *T = Call.getType();
  SmallVector<Value *> Arguments = argumentsOf(Call);
  Value *Selector = Arguments[Index];
  Arguments.erase(Arguments.begin() + Index);
  if (auto *Known = dyn_cast<ConstantInt>(Selector)) {
    for (const Mode &M : Modes)
      if (Known->equalsInt(M.Number))
        return callAs(B, T, M.ID, Arguments);
    Ctx.error(Call,
              quote(Call.getCalledOperand()->getName()) + " has no mode " +
                  Twine(Known->getSExtValue()),
              "see the NVVM IR specification for those that exist");
    return nothing(Call);
  }

  // libNVVM folds this wherever inlining makes the mode a constant.
  BasicBlock *Tail = Call.getParent(), *Head = splitOffHead(Call, "mode.end");
  auto StartBlock = [&] {
    B.SetInsertPoint(
        BasicBlock::Create(B.getContext(), "", Tail->getParent(), Tail));
    return B.GetInsertBlock();
  };
  Head->getTerminator()->eraseFromParent();
  BasicBlock *Invalid = StartBlock();
  B.CreateIntrinsic(Intrinsic::trap, {});
  B.CreateUnreachable();
  B.SetInsertPoint(Head);
  SwitchInst *Switch = B.CreateSwitch(Selector, Invalid);
  B.SetInsertPoint(&Call);
  PHINode *Merged = T->isVoidTy() ? nullptr : B.CreatePHI(T, Modes.size());
  for (const Mode &M : Modes) {
    Switch->addCase(B.getInt32(M.Number), StartBlock());
    Value *Result = callAs(B, T, M.ID, Arguments);
    B.CreateBr(Tail);
    if (Merged)
      Merged->addIncoming(Result, B.GetInsertBlock());
  }
  return Merged ? Merged : nothing(Call);
}

static Value *restateLibNVVMs(IRBuilderBase &B, CallInst &Call, Context &Ctx) {
  using namespace Intrinsic;
  StringRef Name = Call.getCalledOperand()->getName();
  Type *Void = B.getVoidTy(), *I1 = B.getInt1Ty(), *I32 = B.getInt32Ty(),
       *Pair = StructType::get(I32, I1);
  FunctionType *Expected = nullptr;
  auto Is = [&](StringRef Suffix, Type *Result, ArrayRef<Type *> Parameters) {
    if (Name.drop_front(strlen("llvm.nvvm.")) != Suffix)
      return false;
    Expected = FunctionType::get(Result, Parameters, /*isVarArg=*/false);
    return Call.getFunctionType() == Expected;
  };

  if (Is("shfl.sync.i32", Pair, {I32, I32, I32, I32, I32}))
    return selectMode(B, Call, 1,
                      {{0, nvvm_shfl_sync_idx_i32p},
                       {1, nvvm_shfl_sync_up_i32p},
                       {2, nvvm_shfl_sync_down_i32p},
                       {3, nvvm_shfl_sync_bfly_i32p}},
                      Ctx);
  if (Is("vote.sync", Pair, {I32, I32, I1}))
    return selectMode(B, Call, 1,
                      {{0, nvvm_vote_all_sync},
                       {1, nvvm_vote_any_sync},
                       {2, nvvm_vote_uni_sync},
                       {3, nvvm_vote_ballot_sync}},
                      Ctx);
  if (Is("membar", Void, {I32})) {
    static constexpr Mode Scopes[] = {{0, nvvm_membar_gl},
                                      {1, nvvm_membar_cta},
                                      {2, nvvm_membar_sys},
                                      {4, nvvm_fence_sc_cluster}};
    // A scope that is not known yet must not rule out the older archs.
    bool HasClusters =
        Ctx.Target.number() >= 90 || isa<ConstantInt>(Call.getArgOperand(0));
    return selectMode(B, Call, 0,
                      ArrayRef(Scopes).drop_back(HasClusters ? 0 : 1), Ctx);
  }
  if (Is("cluster.barrier", Void, {I32}))
    return selectMode(B, Call, 0,
                      {{0x00, nvvm_barrier_cluster_arrive},
                       {0x01, nvvm_barrier_cluster_wait},
                       {0x10, nvvm_barrier_cluster_arrive_relaxed}},
                      Ctx);
  if (Is("match.all.sync.i32", Pair, {I32, I32}))
    return B.CreateIntrinsic(nvvm_match_all_sync_i32p, argumentsOf(Call));
  if (Is("match.all.sync.i64", Pair, {I32, B.getInt64Ty()}))
    return B.CreateIntrinsic(nvvm_match_all_sync_i64p, argumentsOf(Call));

  if (!Expected)
    return nullptr;
  Ctx.error(Call,
            quote(Name) + " is called with the type " +
                typeName(Call.getFunctionType()),
            "declare it as " + typeName(Expected));
  return nothing(Call);
}

void nvvmify::restateIntrinsics(Module &M, Context &Ctx) {
  rewrite(M, [&](Instruction &I, IRBuilderBase &B) -> Value * {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !isa<Function>(Call->getCalledOperand()) ||
        !Call->getCalledOperand()->getName().starts_with("llvm.nvvm."))
      return nullptr;
    return Call->getIntrinsicID() ? restateLLVMs(B, *Call, Ctx)
                                  : restateLibNVVMs(B, *Call, Ctx);
  });
}
