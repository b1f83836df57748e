//===- Modules.cpp - Definitions in several modules -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generator/Emitter.h"
#include "Parts.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace fuzz;

/// The user's own function, in a module of its own, under a name from C.
void fuzz::emitOwnLibc(Emitter &E) {
  Type *Int = E.getInt32Ty();
  StringRef Name = E.pick({"abs", "putchar"});
  auto *F = cast<Function>(E.M.getOrInsertFunction(Name, Int, Int).getCallee());
  if (F->empty()) {
    IRBuilder<> B(BasicBlock::Create(E.getContext(), "", F));
    B.CreateRet(B.CreateMul(F->getArg(0), B.getInt32(Name.size())));
    F->addFnAttr(Attribute::NoBuiltin);
    F->addFnAttr(PartAttribute, "1");
  }
  E.define(E.CreateCall(F, E.operand(Int)));
}

/// Other variables may have their addresses compared, or be shared memory.
/// Those stay with the function that uses them.
static bool isPlainTable(const GlobalVariable &GV) {
  return GV.getAddressSpace() != Shared &&
         !GV.getInitializer()->needsRelocation() &&
         all_of(GV.users(), IsaPred<Instruction>);
}

static void place(Emitter &E, GlobalObject &GO, unsigned Parts) {
  using L = GlobalValue;
  auto [Linkage, Elsewhere] = E.pick<std::pair<L::LinkageTypes, StringRef>>(
      {{L::InternalLinkage, ""},
       {L::PrivateLinkage, ""},
       {L::ExternalLinkage, ""},
       {L::ExternalLinkage, ""},
       {L::ExternalLinkage, "available"},
       {L::ExternalLinkage, "weak"},
       {L::ExternalLinkage, "linkonce"},
       {L::WeakAnyLinkage, ""},
       {L::WeakODRLinkage, ""},
       {L::WeakODRLinkage, "copy"},
       {L::LinkOnceODRLinkage, "copy"},
       {L::LinkOnceAnyLinkage, "copy"}});
  auto *GV = dyn_cast<GlobalVariable>(&GO);
  if (GV && !GV->isConstant() && GV->getInitializer()->isNullValue() &&
      GV->getAddressSpace() != ReadOnly && E.oneIn(2))
    std::tie(Linkage, Elsewhere) = std::pair(L::CommonLinkage, "copy");
  GO.setLinkage(Linkage);
  if (GO.hasLocalLinkage())
    return;
  std::string Part = utostr(E.below(Parts));
  for (auto [Name, Text] : {std::pair(PartAttribute, StringRef(Part)),
                            {ElsewhereAttribute, Elsewhere}})
    GV ? GV->addAttribute(Name, Text)
       : cast<Function>(GO).addFnAttr(Name, Text);
}

void fuzz::spreadOverModules(Emitter &E) {
  unsigned Parts = E.between(2, 3);
  for (Function &F : E.M)
    if (!F.isDeclaration() && F.getCallingConv() != CallingConv::PTX_Kernel &&
        !F.hasFnAttribute(PartAttribute))
      place(E, F, Parts);
  for (GlobalVariable &GV : E.M.globals())
    if (isPlainTable(GV) && E.oneIn(3))
      place(E, GV, Parts);
    else
      GV.setLinkage(GlobalValue::InternalLinkage);
}
