//===- InitializeShared.cpp - Shared variables with a value ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Shared memory starts each block with no defined contents, and libNVVM drops
// an initializer. So each kernel that may use such a variable first fills it,
// with all its threads, and then waits for them:
//
//   @s = addrspace(3) global [64 x i32] zeroinitializer
//
// becomes
//
//   @s = addrspace(3) global [64 x i32] undef
//   define ptx_kernel void @k() {
//     ...                     ; a loop in which each thread stores its share
//     call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// The functions that may use \p GV, themselves or through calls.
static SmallVector<Function *> functionsUsing(GlobalVariable &GV) {
  SmallSetVector<Value *, 16> Reached;
  Reached.insert(&GV);
  SmallVector<Function *> Functions;
  for (size_t Next = 0; Next < Reached.size();) {
    Value *V = Reached[Next++];
    if (auto *F = dyn_cast<Function>(V)) {
      Functions.push_back(F);
      if (isKernel(*F))
        continue;
      // Any kernel might come by a function's address.
      if (F->hasAddressTaken(nullptr, false, true, /*IngoreLLVMUsed=*/true))
        Reached.insert_range(
            make_pointer_range(make_filter_range(*GV.getParent(), isKernel)));
    }
    for (User *U : V->users())
      Reached.insert(isa<Instruction>(U) ? cast<Instruction>(U)->getFunction()
                                         : U);
  }
  return Functions;
}

namespace {
struct Filling {
  GlobalVariable *Variable;
  /// A copy of the initializer in global memory, or null for zeros.
  GlobalVariable *Source;
};
} // namespace

static void fillOnEntry(Function &Kernel, ArrayRef<Filling> Fillings) {
  IRBuilder<> B(&Kernel.front(), Kernel.front().getFirstNonPHIOrDbgOrAlloca());
  // Allocas further down would stop being static when the block is split.
  for (Instruction &I : make_early_inc_range(
           make_range(B.GetInsertPoint(), Kernel.front().end())))
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && Alloca->isStaticAlloca())
      Alloca->moveBefore(B.GetInsertPoint());

  Value *Thread = B.getInt32(0), *Threads = B.getInt32(1);
  for (auto [Index, Count] : {std::pair{Intrinsic::nvvm_read_ptx_sreg_tid_z,
                                        Intrinsic::nvvm_read_ptx_sreg_ntid_z},
                              {Intrinsic::nvvm_read_ptx_sreg_tid_y,
                               Intrinsic::nvvm_read_ptx_sreg_ntid_y},
                              {Intrinsic::nvvm_read_ptx_sreg_tid_x,
                               Intrinsic::nvvm_read_ptx_sreg_ntid_x}}) {
    Value *Extent = B.CreateIntrinsic(Count, {});
    Value *Outer = B.CreateMul(Thread, Extent);
    Thread = B.CreateAdd(Outer, B.CreateIntrinsic(Index, {}));
    Threads = B.CreateMul(Threads, Extent);
  }
  for (const Filling &F : Fillings) {
    uint64_t Size =
        Kernel.getDataLayout().getTypeAllocSize(F.Variable->getValueType());
    uint64_t Step =
        commonAlignment(std::min(F.Variable->getAlign().valueOrOne(), Align(4)),
                        Size)
            .value();
    Type *Word = B.getIntNTy(Step * 8);
    buildLoop(B, Thread, B.getInt32(Size / Step), Threads, [&](Value *Index) {
      Value *V = Constant::getNullValue(Word);
      if (F.Source)
        V = B.CreateLoad(Word, B.CreateGEP(Word, F.Source, Index));
      B.CreateStore(V, B.CreateGEP(Word, F.Variable, Index));
    });
  }
  B.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                    B.getInt32(0));
  Kernel.setConvergent();
  Kernel.removeFnAttr(Attribute::Memory);
}

void nvvmify::initializeShared(Module &M, Context &Ctx) {
  MapVector<Function *, SmallVector<Filling>> ByKernel;
  for (GlobalVariable &GV : M.globals()) {
    if (GV.getAddressSpace() != SharedSpace || GV.isDeclaration())
      continue;
    Constant *Initializer = GV.getInitializer();
    // libNVVM would take loads from an undefined constant to be undefined.
    GV.setConstant(false);
    if (isa<UndefValue>(Initializer))
      continue;
    GV.setInitializer(UndefValue::get(GV.getValueType()));
    if (GV.hasCommonLinkage())
      GV.setLinkage(GlobalValue::WeakAnyLinkage);
    GlobalVariable *Source = nullptr;
    if (!Initializer->isNullValue()) {
      Source = new GlobalVariable(M, GV.getValueType(), /*isConstant=*/true,
                                  GlobalValue::InternalLinkage, Initializer,
                                  GV.getName() + "_initial", nullptr,
                                  GlobalValue::NotThreadLocal, GlobalSpace);
      Source->setAlignment(GV.getAlign());
    }
    for (Function *F : functionsUsing(GV))
      if (isKernel(*F) && !F->isDeclaration())
        ByKernel[F].push_back({&GV, Source});
      else if (!isKernel(*F) && !F->hasLocalLinkage())
        Ctx.report(Severity::Warning, *F,
                   "only this module's kernels give the shared variable " +
                       quote(GV.getName()) + " its initial value",
                   "if another module's kernel calls this function, have it "
                   "store the value");
  }
  for (auto &[Kernel, Fillings] : ByKernel)
    fillOnEntry(*Kernel, Fillings);
}
