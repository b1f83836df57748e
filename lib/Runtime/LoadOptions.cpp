//===- LoadOptions.cpp - Load options as text -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime/Adapter.h"
#include "Support/Errors.h"
#include "nvvmify/Runtime.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

static Error assign(std::optional<unsigned> &Field, StringRef Setting) {
  auto [Key, Value] = Setting.split('=');
  unsigned Number = 0;
  if (Key.starts_with("no-") || Value.getAsInteger(10, Number))
    return fail(FailureKind::Usage, quote(Setting) + " needs a number");
  Field = Number;
  return Error::success();
}

static Error assign(std::optional<bool> &Field, StringRef Setting) {
  auto [Key, Value] = Setting.split('=');
  bool Negated = Key.starts_with("no-");
  if (Key == Setting)
    Field = !Negated;
  else if (!Negated && is_contained({"true", "1", "false", "0"}, Value))
    Field = Value == "true" || Value == "1";
  else
    return fail(FailureKind::Usage, quote(Setting) + " needs true or false");
  return Error::success();
}

Error LoadOptions::set(StringRef Setting) {
  StringRef Key = Setting.split('=').first;
  Key.consume_front("no-");
  SmallVector<StringRef> Known;
#define NVVMIFY_LOAD_OPTION(Field, Name, DriverOption)                         \
  if (Key == Known.emplace_back(Name))                                         \
    return assign(Field, Setting);
#include "Runtime/LoadOptions.def"
  auto [Word, Value] = Setting.split('=');
  if (Key == Known.emplace_back("adapt"))
    return parseAdaptMode(Word != Setting ? Value
                          : Word == Key   ? "on"
                                          : "off")
        .moveInto(Adapt);
  if (Word == Known.emplace_back("choices")) {
    Choices = Value;
    return Value.empty()
               ? fail(FailureKind::Usage, quote(Setting) + " needs a file")
               : Error::success();
  }
  for (StringRef Name : {"cache", "cache-dir", "cache-limit", "cuda-path",
                         "site-packages", "timeout"})
    if (Key == Known.emplace_back(Name))
      return Host.set(Setting);
  return fail(FailureKind::Usage, "unknown load option " + quote(Key),
              "the options are " + join(Known, ", "));
}
