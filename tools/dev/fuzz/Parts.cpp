//===- Parts.cpp - Spreading a case over several modules ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Parts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace fuzz;

static StringRef attributeOf(const GlobalObject &GO, StringRef Name) {
  const auto *F = dyn_cast<Function>(&GO);
  return (F ? F->getFnAttribute(Name)
            : cast<GlobalVariable>(GO).getAttribute(Name))
      .getValueAsString();
}

static unsigned partOf(const GlobalObject &GO) {
  unsigned Part = 0;
  to_integer(attributeOf(GO, PartAttribute), Part);
  return Part;
}

static void makeDeclaration(GlobalObject &GO) {
  if (auto *F = dyn_cast<Function>(&GO))
    F->deleteBody();
  else
    cast<GlobalVariable>(GO).setInitializer(nullptr);
  GO.setLinkage(GlobalValue::ExternalLinkage);
}

/// Gives \p GO a body that does nothing, or contents that are zero.
static void makeDecoy(GlobalObject &GO, GlobalValue::LinkageTypes Linkage) {
  makeDeclaration(GO);
  if (auto *F = dyn_cast<Function>(&GO)) {
    F->removeFnAttr(Attribute::AlwaysInline);
    IRBuilder<> B(BasicBlock::Create(F->getContext(), "", F));
    Type *T = F->getReturnType();
    B.CreateRet(T->isVoidTy() ? nullptr : Constant::getNullValue(T));
  } else {
    cast<GlobalVariable>(GO).setInitializer(
        Constant::getNullValue(GO.getValueType()));
  }
  GO.setLinkage(Linkage);
}

static void keepPart(Module &M, unsigned Part) {
  for (GlobalObject &GO : M.global_objects()) {
    if (GO.isDeclaration() || GO.hasLocalLinkage() || partOf(GO) == Part)
      continue;
    StringRef Elsewhere = attributeOf(GO, ElsewhereAttribute);
    if (Elsewhere == "available")
      GO.setLinkage(GlobalValue::AvailableExternallyLinkage);
    else if (Elsewhere == "weak" || Elsewhere == "linkonce")
      makeDecoy(GO, Elsewhere == "weak" ? GlobalValue::WeakAnyLinkage
                                        : GlobalValue::LinkOnceAnyLinkage);
    else if (Elsewhere != "copy")
      makeDeclaration(GO);
  }
  ModuleAnalysisManager Analyses;
  GlobalDCEPass().run(M, Analyses);
}

std::vector<std::unique_ptr<Module>> fuzz::splitIntoParts(const Module &M) {
  unsigned Last = 0;
  for (const GlobalObject &GO : M.global_objects())
    if (!isa<GlobalIFunc>(GO))
      Last = std::max(Last, partOf(GO));
  std::vector<std::unique_ptr<Module>> Parts;
  for (unsigned Part = 0; Part <= Last; ++Part) {
    Module &Copy = *Parts.emplace_back(CloneModule(M));
    if (!Last)
      break;
    keepPart(Copy, Part);
    Copy.setModuleIdentifier("part" + utostr(Part));
    // Data layouts that differ, if only in spelling, take another way through
    // the link.
    if (Part == 2)
      Copy.setDataLayout(M.getDataLayoutStr() + "-S8");
  }
  return Parts;
}
