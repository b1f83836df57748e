//===- Options.cpp - Fuzzes options, a setting a line ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Property.h"
#include "Support/OptionTable.h"

#include "nvvmify/Runtime.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

void fuzz::testOne(StringRef Input) {
  Options Opts;
  LoadOptions Load;
  for (StringRef Setting : split(Input, '\n')) {
    refused(Opts.set(Setting));
    refused(Load.set(Setting));
  }
  refused(validate(Opts));

  // The cache key and the isolated worker rely on this.
  Options Copy;
  for (const std::string &Setting : toSettings(Opts))
    require(!refused(Copy.set(Setting)), "a written setting can be read");
  require(toSettings(Copy) == toSettings(Opts),
          "settings survive a round trip");
}
