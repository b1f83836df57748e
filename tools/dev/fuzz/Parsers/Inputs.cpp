//===- Inputs.cpp - Fuzzes the first look at an input ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job/Inputs.h"
#include "Formats/Cubin.h"
#include "Formats/Fatbin.h"
#include "Formats/Identify.h"
#include "Formats/PTX.h"
#include "FrontEnd/Limits.h"
#include "Property.h"

using namespace llvm;
using namespace nvvmify;

void fuzz::testOne(StringRef Bytes) {
  consumeError(checkTextLimits("input", Bytes));
  ptxVersion(Bytes);
  for (const DeviceSymbol &Symbol : ptxSymbols(Bytes)) {
    require(Bytes.contains(Symbol.Name), "a symbol's name is in the text");
    mentions(Symbol.Body, Symbol.Name);
    ptxSignature(Symbol.Prototype);
    ptxStatements(Symbol.Body);
  }

  Input In{"input", Bytes.str()};
  if (refused(prepareInput(In)))
    return;
  require(In.Kind != InputKind::Auto, "an accepted input has a kind");
  holdsLTOIR(In);
  if (In.Kind == InputKind::Cubin) {
    cubinCapability(In.Data);
    cubinSymbols(In.Data);
    isLinkedCubin(In.Data);
  }
  if (In.Kind == InputKind::Fatbin)
    isLinkedFatbin(In.Data);
}
