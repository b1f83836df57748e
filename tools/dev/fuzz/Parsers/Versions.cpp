//===- Versions.cpp - The translation of other LLVMs' IR ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Versions/Versions.h"
#include "Property.h"
#include "Versions/Tokens.h"

using namespace llvm;
using namespace nvvmify;

void fuzz::testOne(StringRef Bytes) {
  newerProducer(Bytes);
  if (Bytes.starts_with("BC")) {
    refused(translateBitcode(Bytes).takeError());
    return;
  }
  require(Tokens(Bytes).str() == Bytes, "tokens keep all of a text");
  unknownDebugInfo(Bytes, Bytes.size() / 2, "invalid field 'line'");
  translateText(Bytes, {"DIFlagFixedEnum", "!DIBasicType(line:"});
}
