//===- Arguments.cpp - Fuzzes the arguments of a launch -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Property.h"
#include "Run/Argument.h"

using namespace llvm;
using namespace nvvmify::tool;

void fuzz::testOne(StringRef Input) {
  Expected<RunArgument> Argument = parseRunArgument(Input);
  if (refused(Argument.takeError()))
    return;
  if (std::optional<ElementType> Type = Argument->Scalar) {
    std::string Text = Type->format(Argument->Bytes);
    Expected<std::string> Again = Type->encode(Text);
    require(!refused(Again.takeError()) && Type->format(*Again) == Text,
            "a printed number reads back the same");
  }
  for (const BufferSpec &Buffer : Argument->Buffers) {
    require(Buffer.Offset + 8 <= Argument->Bytes.size(),
            "an address lies within its argument");
    if (!Buffer.Shape || Buffer.Pattern.empty())
      continue;
    std::optional<uint64_t> Size = arraySize(Buffer.Type, *Buffer.Shape);
    if (Size && *Size <= 4096)
      require(Buffer.expandPattern(*Size).size() == *Size,
              "a pattern fills its buffer");
  }
}
