//===- BreakInitializerCycles.cpp - Variables in a ring -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PTX wants a variable declared before an initializer names it. libNVVM sorts
// the variables to that end, and gives up on a cycle. ptxas does accept a
// forward declaration, but libNVVM prints none. So module-level PTX declares
// the variable, and all uses go to a second global:
//
//   @ring = addrspace(1) global ptr addrspace(1) @ring
//
// becomes
//
//   module asm ".extern .global .align 8 .u64 ring[];"
//   @"\01ring" = external addrspace(1) global ..., section "llvm.metadata"
//   @ring = addrspace(1) global { ptr addrspace(1) } { ... @"\01ring" }
//
// libNVVM takes the second global for an unrelated external. Its name starts
// with LLVM's "no mangling" byte, so it prints as the variable's, and its
// section keeps it from being declared again. This costs nothing at run time,
// and needs nothing of the loader.
//
//===----------------------------------------------------------------------===//

#include "Support/NVVM.h"
#include "Transforms/Passes.h"
#include "Transforms/Utils/Initializers.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

/// The variables that the initializer of \p GV names.
static SmallVector<GlobalVariable *> dependencies(GlobalVariable &GV) {
  SmallSetVector<Constant *, 16> Seen;
  SmallVector<GlobalVariable *> Result;
  if (GV.hasInitializer())
    Seen.insert(GV.getInitializer());
  for (size_t Next = 0; Next < Seen.size();) {
    Constant *C = Seen[Next++];
    if (auto *Other = dyn_cast<GlobalVariable>(C))
      Result.push_back(Other);
    else if (isa<ConstantExpr, ConstantAggregate>(C))
      for (Value *Operand : C->operands())
        if (!isa<ConstantData>(Operand))
          Seen.insert(cast<Constant>(Operand));
  }
  return Result;
}

/// The targets of a depth-first search's back edges, which every cycle has.
static SmallSetVector<GlobalVariable *, 4> findCycleHeads(Module &M) {
  SmallSetVector<GlobalVariable *, 4> Heads;
  DenseMap<GlobalVariable *, bool> IsOnPath;
  SmallVector<std::pair<GlobalVariable *, SmallVector<GlobalVariable *>>> Path;
  auto Visit = [&](GlobalVariable *GV) {
    auto [State, IsNew] = IsOnPath.try_emplace(GV, true);
    if (IsNew)
      Path.emplace_back(GV, dependencies(*GV));
    else if (State->second)
      Heads.insert(GV);
  };
  for (GlobalVariable &Root : M.globals())
    for (Visit(&Root); !Path.empty();)
      if (Path.back().second.empty())
        IsOnPath[Path.pop_back_val().first] = false;
      else
        Visit(Path.back().second.pop_back_val());
  return Heads;
}

/// Tells this module from others that it may be linked with.
static std::string moduleTag(const Module &M) {
  std::string Names;
  for (const GlobalValue &GV : M.global_values())
    Names += GV.getName();
  return utohexstr(xxh3_64bits(Names) ^ StructuralHash(M));
}

/// The same variable in global memory, where libNVVM would move it anyway.
static GlobalVariable *moveToGlobalMemory(GlobalVariable *GV) {
  auto *Moved = new GlobalVariable(
      *GV->getParent(), GV->getValueType(), GV->isConstant(), GV->getLinkage(),
      GV->getInitializer(), "", GV, GlobalValue::NotThreadLocal, GlobalSpace);
  Moved->copyAttributesFrom(GV);
  Moved->copyMetadata(GV, 0);
  Moved->takeName(GV);
  GV->replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(Moved, GV->getType()));
  GV->eraseFromParent();
  return Moved;
}

void nvvmify::breakInitializerCycles(Module &M, Context &) {
  SmallSetVector<GlobalVariable *, 4> Heads = findCycleHeads(M);
  if (Heads.empty())
    return;
  std::string Tag = moduleTag(M);
  removeFromUsedLists(M, [&](Constant *C) {
    return Heads.contains(dyn_cast<GlobalVariable>(C));
  });
  SmallVector<GlobalValue *> Defined;
  for (GlobalVariable *GV : Heads) {
    if (GV->getAddressSpace() == GenericSpace)
      GV = moveToGlobalMemory(GV);
    // Only a symbol that other modules can see can be declared ahead.
    if (GV->hasLocalLinkage()) {
      GV->setName(GV->getName() + "$" + Tag);
      GV->setLinkage(GlobalValue::ExternalLinkage);
    }
    // The declaration must have the element type that libNVVM will print: bytes
    // if an address is misaligned or the size is odd, else 64-bit words.
    flattenInitializer(*GV, M.getDataLayout());
    auto *Struct = dyn_cast<StructType>(GV->getValueType());
    bool InWords = Struct && !Struct->isPacked();
    if (InWords)
      GV->setAlignment(std::max(GV->getAlign().valueOrOne(), Align(8)));
    M.appendModuleInlineAsm(
        (Twine(".extern .") +
         (GV->getAddressSpace() == ConstantSpace ? "const" : "global") +
         " .align " + Twine(GV->getAlign().valueOrOne().value()) +
         (InWords ? " .u64 " : " .u8 ") + GV->getName() + "[];")
            .str());

    auto *Ahead = new GlobalVariable(
        M, GV->getValueType(), /*isConstant=*/false,
        GlobalValue::ExternalLinkage, nullptr, "\1" + GV->getName(), GV,
        GlobalValue::NotThreadLocal, GV->getAddressSpace());
    Ahead->setSection("llvm.metadata");
    Ahead->setAlignment(GV->getAlign());
    GV->replaceNonMetadataUsesWith(Ahead);
    Defined.push_back(GV);
  }
  appendToUsed(M, Defined);
}
