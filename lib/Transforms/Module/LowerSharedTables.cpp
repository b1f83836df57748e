//===- LowerSharedTables.cpp - Constant tables of shared addresses --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A shared variable has another address in each kernel, so no initializer can
// hold it. LLVM makes such tables of a switch:
//
//   @table = private constant [2 x ptr addrspace(3)] [@a, @b]
//   %p = load ptr addrspace(3), ptr %entry
//
// becomes
//
//   @table = private constant [2 x ptr addrspace(3)] zeroinitializer
//   %p = %entry == @table ? @a : %entry == @table + 8 ? @b : load(%entry)
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/PointerUses.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

using Entries = SmallVector<std::pair<uint64_t, Constant *>>;

/// \p C without its shared addresses, which are added to \p Found.
static Constant *takeAddresses(Constant *C, uint64_t Offset,
                               const DataLayout &DL, Entries &Found) {
  Type *T = C->getType();
  if (const auto *GV = T->isPointerTy()
                           ? dyn_cast<GlobalVariable>(getUnderlyingObject(C))
                           : nullptr;
      GV && GV->getAddressSpace() == SharedSpace) {
    Found.emplace_back(Offset, C);
    return Constant::getNullValue(T);
  }
  if (!isa<ConstantArray, ConstantStruct>(C))
    return C;
  auto *Struct = dyn_cast<StructType>(T);
  size_t Before = Found.size();
  SmallVector<Constant *> Members;
  for (auto [Index, Member] : enumerate(C->operand_values()))
    Members.push_back(takeAddresses(
        cast<Constant>(Member),
        Offset + (Struct ? DL.getStructLayout(Struct)->getElementOffset(Index)
                         : DL.getTypeAllocSize(Member->getType()) * Index),
        DL, Found));
  return Found.size() == Before ? C
         : Struct ? ConstantStruct::get(Struct, Members)
                  : ConstantArray::get(cast<ArrayType>(T), Members);
}

static void lowerTable(GlobalVariable &Table) {
  Entries Found;
  Constant *Rest =
      takeAddresses(Table.getInitializer(), 0, Table.getDataLayout(), Found);
  if (Found.empty())
    return;
  // What reads an address in any other way would find null there.
  Type *T = Found.front().second->getType();
  SetVector<LoadInst *> Loads;
  if (any_of(Found,
             [&](auto &Entry) { return Entry.second->getType() != T; }) ||
      anyUseOfPointer(Table, [&](const Use &U) {
        auto *Load = dyn_cast<LoadInst>(U.getUser());
        if (Load && Load->getType() == T)
          Loads.insert(Load);
        return !isa<PHINode>(U.getUser()) && !Loads.contains(Load);
      }))
    return;

  Table.setInitializer(Rest);
  for (LoadInst *Load : Loads) {
    IRBuilder<> B(Load);
    Value *From = B.CreatePointerCast(Load->getPointerOperand(), B.getPtrTy());
    Value *Base = B.CreatePointerCast(&Table, B.getPtrTy());
    Value *Result = B.Insert(Load->clone());
    for (auto [Offset, Address] : Found)
      Result = B.CreateSelect(
          B.CreateICmpEQ(From, B.CreatePtrAdd(Base, B.getInt64(Offset))),
          Address, Result);
    Load->replaceAllUsesWith(Result);
    Load->eraseFromParent();
  }
  // It must not be merged with another table of zeros.
  Table.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
}

void nvvmify::lowerSharedTables(Module &M, Context &) {
  if (any_of(M.globals(), [](const GlobalVariable &GV) {
        return GV.getAddressSpace() == SharedSpace;
      }))
    for (GlobalVariable &GV : M.globals())
      if (GV.hasLocalLinkage() && GV.hasDefinitiveInitializer() &&
          GV.getAddressSpace() != SharedSpace)
        lowerTable(GV);
}
