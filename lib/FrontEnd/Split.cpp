//===- Split.cpp - Dividing a module among threads ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Definitions that refer to each other form a group, which stays together, so
// that the optimizer sees all that it would have seen. The exceptions are
// internal and inline functions that are only ever called, and small
// internal constants whose address does not matter: each part gets its own copy
// of those that it uses. The groups are then dealt out, the heaviest first, to
// the lightest part.
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/Split.h"
#include "Formats/PTX.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvvmify;

/// Each part after the first costs libNVVM as much as some 60 instructions do,
/// also where there is only one thread. These keep that to a few percent.
static constexpr size_t MaxParts = 8;
static constexpr size_t MinInstructions = 600, InstructionsPerPart = 1500;
/// Enough for the file name in an assertion, and too little for a table.
static constexpr size_t MaxCopiedString = 256, MaxCopiedBytes = 16;

using Globals = SetVector<const GlobalValue *>;

static bool mayCopy(const GlobalValue &GV) {
  if (const auto *F = dyn_cast<Function>(&GV))
    return (F->hasLocalLinkage() || F->hasLinkOnceODRLinkage()) &&
           F->getCallingConv() != CallingConv::PTX_Kernel && !F->use_empty() &&
           !F->hasAddressTaken();
  const auto *Variable = dyn_cast<GlobalVariable>(&GV);
  if (!Variable || !GV.hasLocalLinkage() || !Variable->isConstant() ||
      !GV.hasGlobalUnnamedAddr() || GV.getAddressSpace() > 1)
    return false;
  const auto *Text = dyn_cast<ConstantDataArray>(Variable->getInitializer());
  return GV.getDataLayout().getTypeAllocSize(GV.getValueType()) <=
         (Text && Text->isCString() ? MaxCopiedString : MaxCopiedBytes);
}

/// A list such as llvm.used, of which each part keeps its own entries.
static bool isList(const GlobalValue &GV) { return GV.hasAppendingLinkage(); }

/// Assembly may name a definition that the IR shows no use of.
static void addNamedGlobals(const Module &M, StringRef Asm, Globals &Named) {
  forEachWord(Asm, [&](StringRef Word) {
    if (const GlobalValue *GV = M.getNamedValue(Word);
        GV && !GV->isDeclaration())
      Named.insert(GV);
  });
}

namespace {
struct Group {
  Globals Members;
  size_t Weight = 0;

  void add(const Globals &More) {
    for (const GlobalValue *GV : More)
      if (const auto *F = dyn_cast<Function>(GV); Members.insert(GV) && F)
        Weight += F->getInstructionCount();
  }
};

class ReferenceGraph {
public:
  /// \p Root, the copyable definitions that it reaches, and all they refer to.
  Globals reach(const GlobalValue &Root) {
    Globals Reached;
    Reached.insert(&Root);
    for (size_t I = 0; I != Reached.size(); ++I)
      if (const Node &N = node(*Reached[I]); I == 0 || N.MayCopy)
        Reached.insert_range(N.References);
    return Reached;
  }

private:
  struct Node {
    bool MayCopy = false;
    Globals References;
  };

  const Node &node(const GlobalValue &GV) {
    auto [It, IsNew] = Nodes.try_emplace(&GV);
    Node &N = It->second;
    if (!IsNew)
      return N;
    N.MayCopy = mayCopy(GV);
    SetVector<const User *> Users;
    auto AddOperands = [&](const User &U) {
      for (const Value *Operand : U.operand_values())
        if (const auto *Other = dyn_cast<GlobalValue>(Operand)) {
          if (!Other->isDeclaration())
            N.References.insert(Other);
        } else if (const auto *Asm = dyn_cast<InlineAsm>(Operand)) {
          addNamedGlobals(*GV.getParent(), Asm->getAsmString(), N.References);
        } else if (isa<ConstantExpr, ConstantAggregate>(Operand)) {
          Users.insert(cast<User>(Operand));
        }
    };
    AddOperands(GV);
    if (const auto *F = dyn_cast<Function>(&GV))
      for (const Instruction &I : instructions(F))
        AddOperands(I);
    for (size_t I = 0; I != Users.size(); ++I)
      AddOperands(*Users[I]);
    return N;
  }

  DenseMap<const GlobalValue *, Node> Nodes;
};
} // namespace

static std::vector<Group> findGroups(const Module &M) {
  Globals Roots;
  DenseMap<const GlobalValue *, unsigned> Numbers;
  for (const GlobalValue &GV : M.global_values())
    if (!GV.isDeclaration() && !isList(GV) && !mayCopy(GV)) {
      Numbers[&GV] = Roots.size();
      Roots.insert(&GV);
    }

  ReferenceGraph Graph;
  IntEqClasses Classes(Roots.size());
  for (auto [Number, Root] : enumerate(Roots))
    for (const GlobalValue *GV : Graph.reach(*Root))
      if (auto Other = Numbers.find(GV); Other != Numbers.end())
        Classes.join(Number, Other->second);
  Classes.compress();

  std::vector<Group> Groups(Classes.getNumClasses());
  for (auto [Number, Root] : enumerate(Roots))
    Groups[Classes[Number]].add(Graph.reach(*Root));
  return Groups;
}

static std::vector<Group> deal(ArrayRef<Group> Groups, size_t Count) {
  std::multimap<size_t, const Group *, std::greater<>> ByWeight;
  for (const Group &G : Groups)
    ByWeight.emplace(G.Weight, &G);
  std::vector<Group> Parts(Count);
  for (const Group *G : make_second_range(ByWeight))
    min_element(Parts, [](const Group &A, const Group &B) {
      return A.Weight < B.Weight;
    })->add(G->Members);
  erase_if(Parts, [](const Group &Part) { return Part.Members.empty(); });
  return Parts;
}

/// Whether \p M has something that each part would get a copy of.
static bool mustStayWhole(const Module &M) {
  return !M.getModuleInlineAsm().empty() || !M.alias_empty() ||
         !M.debug_compile_units().empty();
}

static std::unique_ptr<Module> extract(const Module &M, const Group &Part) {
  ValueToValueMapTy Map;
  std::unique_ptr<Module> Copy =
      CloneModule(M, Map, [&](const GlobalValue *GV) {
        return isList(*GV) || Part.Members.contains(GV);
      });
  removeFromUsedLists(*Copy, [](Constant *C) {
    const auto *GV = dyn_cast<GlobalValue>(C->stripPointerCasts());
    return GV && GV->isDeclaration();
  });
  SmallVector<GlobalValue *> Unused;
  for (GlobalValue &GV : Copy->global_values()) {
    GV.removeDeadConstantUsers();
    if (GV.isDeclaration() && GV.use_empty())
      Unused.push_back(&GV);
  }
  for (GlobalValue *GV : Unused)
    GV->eraseFromParent();
  return Copy;
}

Error nvvmify::forEachPart(const Module &M,
                           function_ref<Error(const Module &)> Visit) {
  size_t Instructions = 0;
  for (const Function &F : M)
    Instructions += F.getInstructionCount();
  if (Instructions < MinInstructions || mustStayWhole(M))
    return Visit(M);

  // An odd number of parts would leave one of two threads idle.
  size_t Count = std::clamp<size_t>(
      alignDown(Instructions / InstructionsPerPart, 2), 2, MaxParts);
  std::vector<Group> Groups = findGroups(M);
  Count = std::min<size_t>(
      Count, count_if(Groups, [](const Group &G) { return G.Weight > 0; }));
  if (Count < 2)
    return Visit(M);
  for (const Group &Part : deal(Groups, Count))
    if (Error E = Visit(*extract(M, Part)))
      return E;
  return Error::success();
}
