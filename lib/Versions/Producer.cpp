//===- Producer.cpp - Which LLVM wrote some IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Versions/Versions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;
using namespace nvvmify;

/// "LLVM 24.0.0git" for a text that starts with such a version.
static std::optional<std::string> nameIfNewer(StringRef Version) {
  Version = Version.take_while([](char C) { return isAlnum(C) || C == '.'; });
  unsigned Major = 0;
  if (StringRef Rest = Version;
      Rest.consumeInteger(10, Major) || Major <= LLVM_VERSION_MAJOR)
    return std::nullopt;
  return "LLVM " + Version.str();
}

std::optional<std::string> nvvmify::newerProducer(StringRef IR) {
  if (IR.size() < 4 || !isBitcode(IR.bytes_begin(), IR.bytes_end())) {
    for (StringRef Lead : {"clang version ", "flang version ", "LLVM version "})
      if (auto Name = nameIfNewer(IR.split(Lead).second))
        return Name;
    return std::nullopt;
  }
  std::string Producer =
      expectedToOptional(getBitcodeProducerString({IR, ""})).value_or("");
  StringRef Version = Producer;
  return Version.consume_front("LLVM") ? nameIfNewer(Version) : std::nullopt;
}
