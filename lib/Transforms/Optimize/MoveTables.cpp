//===- MoveTables.cpp - Lookup tables go in global memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang puts a `const __device__` variable in constant memory, and nvcc in
// global memory. Constant memory serves one address at a time, so a table in
// which each thread looks up another entry can take 32 times as long. Such a
// table moves:
//
//   @sbox = internal addrspace(4) constant [256 x i8] ...
//
// becomes
//
//   @sbox = internal addrspace(1) constant [256 x i8] ...
//
// One that all threads read alike is faster where it is. A mistake in telling
// the two apart costs only time.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Legality.h"
#include "Transforms/Optimize/Speed.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/InlinePTX.h"
#include "Transforms/Utils/PointerUses.h"
#include "Transforms/Utils/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// Whether only device code knows of \p GV, and only by its generic address.
static bool isPrivateTable(const GlobalVariable &GV) {
  return GV.getAddressSpace() == ConstantSpace && GV.hasLocalLinkage() &&
         GV.isConstant() && !GV.isExternallyInitialized() &&
         all_of(GV.users(), [](const User *U) {
           return isa<ConstantExpr>(U) && U->getType()->isPointerTy() &&
                  U->getType()->getPointerAddressSpace() == GenericSpace;
         });
}

/// Whether \p I may count on a generic pointer being one to constant memory.
static bool expectsConstantSpace(const Instruction &I) {
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return Cast->getDestAddressSpace() == ConstantSpace;
  return assemblyOf(I).contains(".const") ||
         intrinsicOf(I) == Intrinsic::nvvm_isspacep_const;
}

/// The values that are computed from the thread's index, or read from an
/// address or a variable that is.
static SetVector<const Value *> findVarying(const Module &M) {
  SetVector<const Value *> Found;
  for (const Function &F : M)
    if (F.getName().starts_with("llvm.nvvm.read.ptx.sreg.tid.") ||
        F.getName().starts_with("llvm.nvvm.read.ptx.sreg.lane"))
      Found.insert_range(F.users());
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const Use &U : Found[Next]->uses()) {
      const User *By = U.getUser();
      const auto *Call = dyn_cast<CallInst>(By);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (isa<StoreInst, MemTransferInst>(By)) {
        const Value *To =
            getUnderlyingObject(By->getOperand(isa<StoreInst>(By)));
        if (isa<AllocaInst>(To))
          Found.insert(To);
      } else if (const auto *Return = dyn_cast<ReturnInst>(By)) {
        for (const User *Caller : Return->getFunction()->users())
          if (isa<CallInst>(Caller))
            Found.insert(Caller);
      } else if (Callee && !Callee->isDeclaration() &&
                 U.getOperandNo() < Callee->arg_size()) {
        Found.insert(Callee->getArg(U.getOperandNo()));
      } else {
        Found.insert(By);
      }
    }
  return Found;
}

static void moveToGlobalMemory(GlobalVariable &GV) {
  auto *Moved = new GlobalVariable(
      *GV.getParent(), GV.getValueType(), /*isConstant=*/true, GV.getLinkage(),
      GV.getInitializer(), "", &GV, GlobalValue::NotThreadLocal, GlobalSpace);
  Moved->copyAttributesFrom(&GV);
  Moved->copyMetadata(&GV, 0);
  Moved->takeName(&GV);
  for (User *Cast : GV.users())
    Cast->replaceAllUsesWith(
        ConstantExpr::getAddrSpaceCast(Moved, Cast->getType()));
  GV.removeDeadConstantUsers();
  GV.eraseFromParent();
}

void nvvmify::moveTables(Module &M, Context &Ctx) {
  // Other front ends mean the space they name.
  if (!mayOptimize(M, Ctx) || Ctx.Opts.Debug || !isFromCuda(M))
    return;
  auto Tables = to_vector(
      make_pointer_range(make_filter_range(M.globals(), isPrivateTable)));
  if (Tables.empty() || any_of(M, [](const Function &F) {
        return any_of(instructions(F), expectsConstantSpace);
      }))
    return;
  SetVector<const Value *> Varying = findVarying(M);
  for (GlobalVariable *Table : Tables)
    if (anyUseOfPointer(*Table,
                        [&](const Use &U) { return Varying.contains(U); }))
      moveToGlobalMemory(*Table);
}
