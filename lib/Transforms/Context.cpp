//===- Context.cpp - What the passes share --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Context.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Support/OptionTable.h"
#include "Support/Symbols.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

Context::Context(const Options &Opts, Arch Target, bool ForLTO)
    : Opts(expandFastMath(Opts)), Target(Target), ForLTO(ForLTO),
      Workarounds(Opts), NeededPTXVersion(OldestPTXVersion) {}

void Context::requirePTX(unsigned Version, const Twine &Operation) {
  if (Version <= NeededPTXVersion)
    return;
  NeededPTXVersion = Version;
  NeedsPTXVersion = Operation.str();
}

void Context::add(Diagnostic D) {
  NumErrors += D.Level == Severity::Error;
  if (Seen.insert(D.str()).second)
    Diagnostics.push_back(std::move(D));
}

void Context::report(Severity Level, const Module &Where, const Twine &Message,
                     const Twine &Hint) {
  Diagnostic D = diagnose(Level, Message, Hint);
  D.Module = Where.getModuleIdentifier();
  add(std::move(D));
}

void Context::report(Severity Level, const Value &Where, const Twine &Message,
                     const Twine &Hint) {
  Diagnostic D = diagnose(Level, Message, Hint);
  auto Locate = [&](const auto *Node) {
    if (Node && Node->getLine() && !D.Line) {
      D.File = Node->getFilename();
      D.Line = Node->getLine();
    }
  };

  const auto *Global = dyn_cast<GlobalValue>(&Where);
  if (const auto *I = dyn_cast<Instruction>(&Where)) {
    Global = I->getFunction();
    Locate(I->getDebugLoc().get());
    D.Column = D.Line ? I->getDebugLoc().getCol() : 0;
  } else if (const auto *A = dyn_cast<Argument>(&Where)) {
    Global = A->getParent();
  }

  Attribute Origin;
  if (const auto *F = dyn_cast<Function>(Global)) {
    D.Function = displayName(F->getName());
    Locate(F->getSubprogram());
    Origin = F->getFnAttribute(OriginAttribute);
  } else if (const auto *GV = dyn_cast<GlobalVariable>(Global)) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    GV->getDebugInfo(Descriptions);
    for (const DIGlobalVariableExpression *Description : Descriptions)
      Locate(Description->getVariable());
    Origin = GV->getAttribute(OriginAttribute);
  }
  D.Module = Origin.isValid() ? Origin.getValueAsString().str()
                              : Global->getParent()->getModuleIdentifier();
  add(std::move(D));
}

Error Context::toError() const {
  if (!hasErrors())
    return Error::success();
  return make_error<Failure>(NumBugs == NumErrors ? FailureKind::Internal
                                                  : FailureKind::Input,
                             Diagnostics);
}
