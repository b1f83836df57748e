//===- Errata.cpp - Others' faults that we work around --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errata.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;
using namespace nvvmify;

static constexpr struct {
  StringLiteral Name, MendedIn;
} Table[] = {
#define NVVMIFY_ERRATUM(ID, Name, Where, SeenIn, MendedIn, ...)                \
  {Name, MendedIn},
#include "Support/Errata.def"
};

std::optional<Erratum> nvvmify::findErratum(StringRef Name) {
  for (auto [Index, Row] : enumerate(Table))
    if (Row.Name == Name)
      return static_cast<Erratum>(Index);
  return std::nullopt;
}

Errata::Errata(const Options &Opts) {
  for (const std::string &Name : Opts.DisabledErrata)
    if (std::optional<Erratum> E = findErratum(Name))
      Disabled.set(static_cast<size_t>(*E));
}

bool nvvmify::isMendedIn(Erratum E, StringRef Release) {
  VersionTuple First, Given;
  return !First.tryParse(Table[static_cast<size_t>(E)].MendedIn) &&
         !Given.tryParse(Release) && Given >= First;
}
