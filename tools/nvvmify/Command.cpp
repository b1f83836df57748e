//===- Command.cpp - Reading the command line -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

std::vector<StringRef> Arguments::all(StringRef Flag) const {
  std::vector<StringRef> Values;
  for (auto [Name, Value] : Given)
    if (Name == Flag)
      Values.push_back(Value);
  return Values;
}

std::optional<StringRef> Arguments::last(StringRef Flag) const {
  std::vector<StringRef> Values = all(Flag);
  return Values.empty() ? std::nullopt : std::optional(Values.back());
}

static bool optionTakesValue(StringRef Wanted) {
#define NVVMIFY_OPTION(Group, Type, Field, Name, Value, Help)                  \
  if (Wanted == Name)                                                          \
    return sizeof(Value) > 1;
#include "nvvmify/Options.def"
  return false;
}

/// Other compilers' names for some options.
static StringRef resolveAlias(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("g", "debug")
      .Case("lineinfo", "line-info")
      .Case("maxrregcount", "max-registers")
      .Case("MD", "write-dependencies")
      .Case("MF", "dependency-file")
      .Case("Xnvvm", "nvvm-option")
      .Case("Xptxas", "ptxas-option")
      .Default(Name);
}

static StringRef resolveLetter(char Letter) {
  switch (Letter) {
  case 'D':
    return "define";
  case 'I':
    return "include-dir";
  case 'O':
    return "opt-level";
  case 'j':
    return "jobs";
  case 'o':
    return "output";
  default:
    return "";
  }
}

/// Splits "--name=value", "-name=value" and "-Xvalue" into their two parts.
static std::pair<StringRef, std::optional<StringRef>>
splitOption(StringRef Word) {
  bool IsLong = Word.consume_front("--");
  if (!IsLong)
    Word = Word.drop_front();
  if (!IsLong && Word.size() > 2 && Word.consume_front("MF"))
    return {resolveAlias("MF"), Word.drop_front(Word.starts_with("="))};
  auto [Name, Value] = Word.split('=');
  // "-opt-level=0" is a likelier meaning than the output file "pt-level=0".
  if (StringRef Long = IsLong ? "" : resolveLetter(Word.front());
      !Long.empty() && !optionTakesValue(Name)) {
    if (Word.size() == 1)
      return {Long, std::nullopt};
    return {Long, Word.drop_front(Word[1] == '=' ? 2 : 1)};
  }
  return {resolveAlias(Name),
          Word.contains('=') ? std::optional(Value) : std::nullopt};
}

Expected<Arguments> tool::parseArguments(const Command &C,
                                         ArrayRef<StringRef> Words) {
  Arguments Args;
  Args.Opts.Isolate = true;
  for (bool OnlyOperands = false; !Words.empty();) {
    StringRef Word = Words.consume_front();
    if (OnlyOperands || Word == "-" || !Word.starts_with("-")) {
      Args.Given.emplace_back("", Word);
      continue;
    }
    if (Word == "--") {
      OnlyOperands = true;
      Args.Given.emplace_back(Word, "");
      continue;
    }

    auto [Name, Value] = splitOption(Word);
    const Flag *Own = find_if(
        C.Flags, [Name = Name](const Flag &F) { return F.Name == Name; });
    bool IsOwn = Own != C.Flags.end();
    bool TakesValue = IsOwn ? !Own->Value.empty() : optionTakesValue(Name);
    if (Word == "-j" && (Words.empty() || !isDigit(Words.front().data()[0])))
      Value = "0";
    if (TakesValue && !Value && !Words.empty() &&
        (!Words.front().starts_with("--") || Name == "ptxas-option" ||
         Name == "nvvm-option"))
      Value = Words.consume_front();

    if (Word.starts_with("-Xptxas") && Value) {
      // nvcc's spelling takes a list.
      for (StringRef Option : split(*Value, ','))
        if (Error E = Args.Opts.set((Name + "=" + Option).str()))
          return E;
    } else if (!IsOwn) {
      if (Error E = Args.Opts.set(Value ? (Name + "=" + *Value).str() : Name))
        return E;
    } else if (TakesValue ? Value.value_or("").empty() : Value.has_value()) {
      return usageError("option '" + Name +
                        (TakesValue ? "' needs a value" : "' takes no value"));
    } else {
      Args.Given.emplace_back(Name, Value.value_or(""));
    }
  }
  return Args;
}
