//===- GuardStackAtomics.cpp - Atomics that may be on the stack -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PTX's atomics fault on local memory, and libNVVM turns one that it finds
// there into a trap. So where the address of a local variable may reach an
// atomic operation, a test at run time picks a copy of the operation in address
// space 5. lower-atomics then makes that copy a plain load and store.
//
//   atomicrmw add ptr %p, i32 1 monotonic
//
// becomes
//
//     %local = call i1 @llvm.nvvm.isspacep.local(ptr %p)
//     br i1 %local, label %stack, label %other
//   stack:
//     atomicrmw add ptr addrspace(5) %p.local, i32 1 monotonic
//   other:
//     atomicrmw add ptr %p, i32 1 monotonic
//
// Testing every generic pointer would slow ordinary code, so addresses are
// followed through values and direct calls, but not through memory. Unoptimized
// code keeps them all in memory, so there every pointer is tested.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Transforms/Legality.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static SetVector<const Value *> findStackAddresses(const Module &M) {
  SetVector<const Value *> Found;
  for (const Function &F : M) {
    for (const Argument &A : F.args())
      if (A.hasByValAttr())
        Found.insert(&A);
    for (const Instruction &I : instructions(F))
      if (isa<AllocaInst>(I))
        Found.insert(&I);
  }
  for (size_t Next = 0; Next < Found.size();)
    for (const Use &U : Found[Next++]->uses()) {
      const User *By = U.getUser();
      if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By))
        Found.insert(By);
      if (const auto *Call = dyn_cast<CallInst>(By))
        if (const Function *Callee = Call->getCalledFunction();
            Callee && U.getOperandNo() < Callee->arg_size())
          Found.insert(Callee->getArg(U.getOperandNo()));
      if (const auto *Return = dyn_cast<ReturnInst>(By))
        for (const User *Caller : Return->getFunction()->users())
          if (isa<CallInst>(Caller))
            Found.insert(Caller);
    }
  return Found;
}

static unsigned pointerIndex(const Instruction &I) {
  return isa<StoreInst>(I) ? 1 : 0;
}

static void guard(Instruction &I) {
  Value *Pointer = I.getOperand(pointerIndex(I));
  IRBuilder<> B(&I);
  auto [IfLocal, Otherwise] = branchBefore(
      I, B.CreateIntrinsic(Intrinsic::nvvm_isspacep_local, Pointer));

  B.SetInsertPoint(IfLocal);
  Instruction *Local = I.clone();
  Local->setOperand(pointerIndex(I),
                    B.CreateAddrSpaceCast(Pointer, B.getPtrTy(LocalSpace)));
  B.Insert(Local);

  if (!I.use_empty()) {
    B.SetInsertPoint(&I);
    PHINode *Result = B.CreatePHI(I.getType(), 2);
    I.replaceAllUsesWith(Result);
    Result->addIncoming(Local, IfLocal->getParent());
    Result->addIncoming(&I, Otherwise->getParent());
  }
  I.moveBefore(Otherwise->getIterator());
  // Having inlined a caller, libNVVM would warn of this side, though it's dead.
  B.SetInsertPoint(&I);
  I.setOperand(pointerIndex(I), opaque(B, Pointer));
}

void nvvmify::guardStackAtomics(Module &M, Context &Ctx) {
  if (M.getNamedMetadata(LegalMark))
    return;
  SmallVector<Instruction *> Atomics;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.isAtomic() && !isa<FenceInst>(I) &&
          knownSpaceOf(I.getOperand(pointerIndex(I))) == GenericSpace)
        Atomics.push_back(&I);

  if (!Atomics.empty() && optLevel(Ctx.Opts) > 0) {
    SetVector<const Value *> OnStack = findStackAddresses(M);
    erase_if(Atomics, [&](Instruction *I) {
      return !OnStack.contains(I->getOperand(pointerIndex(*I)));
    });
  }
  for (Instruction *I : Atomics)
    guard(*I);
}
