//===- LegalizeDebugRecords.cpp - Where variables are ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In optimized code a variable may be in pieces, or be computed from others.
// libNVVM writes wrong DWARF for some such locations, and a debugger then shows
// a wrong value. Those are removed, so that it says "optimized out":
//
//   #dbg_value(i32 %x, !7, !DIExpression(DW_OP_plus_uconst, 1, ...), !9)
//
// becomes
//
//   #dbg_value(i32 poison, !7, !DIExpression(DW_OP_plus_uconst, 1, ...), !9)
//
//===----------------------------------------------------------------------===//

#include "Transforms/Passes.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

/// An optimizer may leave a variable to be computed from another. LLVM 7 lacks
/// the operations for that, and would show the other's bytes.
static void dropComputedVariables(Module &M) {
  for (GlobalVariable &GV : M.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    GV.getDebugInfo(Descriptions);
    GV.eraseMetadata(LLVMContext::MD_dbg);
    for (DIGlobalVariableExpression *Description : Descriptions)
      if (const DIExpression *Expr = Description->getExpression();
          !Expr || !Expr->isImplicit())
        GV.addDebugInfo(Description);
  }
}

/// LLVM 7 has no assignment tracking, so a variable that is still whole in its
/// alloca is declared to be there.
static void declareAssigned(SmallVectorImpl<DbgVariableRecord *> &Records) {
  SmallDenseSet<DebugVariableAggregate> Declared;
  for (DbgVariableRecord *Record : Records)
    if (Record->isDbgAssign() && !Record->getFragment() &&
        isa_and_present<AllocaInst>(Record->getAddress()) &&
        !Record->getAddressExpression()->getNumElements() &&
        Declared.insert(DebugVariableAggregate(Record)).second)
      DbgVariableRecord::createDVRDeclare(
          Record->getAddress(), Record->getVariable(),
          Record->getAddressExpression(), Record->getDebugLoc())
          ->insertBefore(Record);
  erase_if(Records, [&](DbgVariableRecord *Record) {
    if (!Declared.contains(DebugVariableAggregate(Record)))
      return false;
    Record->eraseFromParent();
    return true;
  });
}

static bool isDescribedRight(const DbgVariableRecord &Record, Arch Target) {
  const Value *V = Record.getVariableLocationOp(0);
  // Only an aggregate's first register would be named.
  if (V->getType()->isAggregateType())
    return false;

  // A vector of constant addresses crashes libNVVM.
  if (isa<Constant>(V) && V->getType()->isVectorTy() && !isa<ConstantData>(V))
    return false;
  if (Target.number() >= 100)
    return true;
  ArrayRef<uint64_t> Operations = Record.getExpression()->getElements();
  // The legacy reader takes a piece or a computed value for an address, and
  // makes up a register for the address of an alloca.
  return Operations.empty() ? !isa<AllocaInst>(V->stripPointerCasts())
                            : Operations.equals({dwarf::DW_OP_deref});
}

static bool isInPredicate(const DbgVariableRecord &Record) {
  const Value *V = Record.getVariableLocationOp(0);
  return V->getType()->isIntOrIntVectorTy(1) && !isa<Constant>(V);
}

void nvvmify::legalizeDebugRecords(Module &M, Context &Ctx) {
  if (!Ctx.Opts.Debug)
    return;
  dropComputedVariables(M);
  for (Function &F : M) {
    SmallVector<DbgVariableRecord *> Records;
    for (Instruction &I : instructions(F))
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (!Record.isDbgDeclare())
          Records.push_back(&Record);
    declareAssigned(Records);
    for (DbgVariableRecord *Record : Records)
      if (!Record->isKillLocation() && !Record->hasArgList() &&
          ((!isDescribedRight(*Record, Ctx.Target) &&
            Ctx.has(Erratum::ComputedLocation)) ||
           (isInPredicate(*Record) && Ctx.has(Erratum::PredicateInDebug))))
        Record->setKillLocation();
  }
}
