//===- Npy.cpp - Fuzzes NumPy's array files -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Run/Npy.h"
#include "Property.h"

using namespace llvm;
using namespace nvvmify::tool;

void fuzz::testOne(StringRef Input) {
  Expected<HostArray> Array = parseNpy(Input);
  if (refused(Array.takeError()))
    return;
  require(arraySize(Array->Type, Array->Shape) == Array->Data.size(),
          "the data fills the shape");
  Expected<HostArray> Again = parseNpy(writeNpy(*Array));
  require(!refused(Again.takeError()) &&
              Again->Type.str() == Array->Type.str() &&
              Again->Shape == Array->Shape && Again->Data == Array->Data,
          "an array survives a round trip");
}
