//===- Splice.cpp - Fuzzing the splicing of PTX ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Property.h"
#include "Transforms/Intrinsics/SplicePTX.h"

using namespace llvm;
using namespace nvvmify;

void fuzz::testOne(StringRef PTX) {
  for (size_t Left = PTX.size();
       std::optional<std::string> Text = spliceFunction(PTX);
       Left = PTX.size()) {
    require(PTX.size() < Left, "splicing moves past a function");
    require(StringRef(*Text).starts_with("{") &&
                StringRef(*Text).ends_with("}"),
            "a spliced body has a scope of its own");
    require(!StringRef(*Text).contains(OperandMarker),
            "each operand has become a number");
  }
}
