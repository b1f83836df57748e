//===- MendPTX.cpp - Workarounds that act on PTX --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Most workarounds act on IR. These can't: libNVVM makes negations and bit
// tests of its own, and it ignores what the IR says of a parameter.
//
//===----------------------------------------------------------------------===//

#include "BackEnd/MendPTX.h"
#include "Formats/PTX.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

static bool isMinMax(const PTXStatement &S) {
  return is_contained({"min.s16", "max.s16", "min.s32", "max.s32"}, S.Opcode) &&
         S.Operands.size() == 3;
}

/// The negations in \p Body that ptxas may fuse with two minima or maxima.
static std::vector<PTXStatement> fusableNegations(StringRef Body) {
  std::vector<PTXStatement> All = ptxStatements(Body);
  StringMap<SmallVector<StringRef, 1>> CopiedFrom;
  for (const PTXStatement &S : All)
    if (S.Opcode.starts_with("mov.") && S.Operands.size() == 2)
      CopiedFrom[S.Operands[0]].push_back(S.Operands[1]);
  auto SourcesOf = [&](function_ref<bool(const PTXStatement &)> Wanted) {
    SmallVector<StringRef> Pending;
    for (const PTXStatement &S : All)
      if (isMinMax(S) && Wanted(S))
        append_range(Pending, drop_begin(S.Operands));
    StringSet<> Sources;
    while (!Pending.empty())
      if (StringRef Register = Pending.pop_back_val();
          Sources.insert(Register).second)
        append_range(Pending, CopiedFrom.lookup(Register));
    return Sources;
  };
  StringSet<> OfAny = SourcesOf([](const PTXStatement &) { return true; });
  StringSet<> OfInner = SourcesOf(
      [&](const PTXStatement &S) { return OfAny.contains(S.Operands[0]); });
  erase_if(All, [&](const PTXStatement &S) {
    return !S.Opcode.starts_with("neg.s") || S.IsGuarded ||
           S.Operands.size() != 2 || S.Text.contains('-') ||
           !OfInner.contains(S.Operands[0]);
  });
  return All;
}

void nvvmify::spellOutNegations(std::string &PTX) {
  if (!StringRef(PTX).contains("neg.s"))
    return;
  std::string Result;
  const char *Copied = PTX.data();
  for (const DeviceSymbol &Function : ptxSymbols(PTX))
    for (const PTXStatement &S : fusableNegations(Function.Body)) {
      Result.append(Copied, S.Text.begin());
      Result += formatv("not.b{2} \t{0}, {1};\n\tadd.s{2} \t{0}, {0}, 1;",
                        S.Operands[0], S.Operands[1], S.Opcode.take_back(2));
      Copied = S.Text.end();
    }
  PTX = Result + Copied;
}

/// Whether \p S has the form `op d, a, 1;`.
static bool takesOne(const PTXStatement &S) {
  return !S.IsGuarded && S.Operands.size() == 3 && S.Text.ends_with(", 1;");
}

void nvvmify::compareBitsWithZero(std::string &PTX) {
  if (!StringRef(PTX).contains("vote."))
    return;
  std::string Result;
  const char *Copied = PTX.data();
  for (const DeviceSymbol &Function : ptxSymbols(PTX)) {
    std::vector<PTXStatement> All = ptxStatements(Function.Body);
    StringSet<> Voted;
    for (const PTXStatement &S : All)
      if (S.Opcode.starts_with("vote.") && S.Operands.size() > 1)
        Voted.insert(S.Operands[1]);
    for (auto [Mask, Test] : zip(All, drop_begin(All))) {
      StringRef Type = Test.Opcode.take_back(3);
      if (!Test.Opcode.starts_with("setp.eq.b") || !takesOne(Test) ||
          !Mask.Opcode.starts_with("and.b") || !takesOne(Mask) ||
          !Test.Label.empty() || Test.Operands[1] != Mask.Operands[0] ||
          !Voted.contains(Test.Operands[0]))
        continue;
      Result.append(Copied, Test.Text.begin());
      Result += formatv("setp.ne.{0} \t{1}, {2}, 0;", Type, Test.Operands[0],
                        Test.Operands[1]);
      Copied = Test.Text.end();
    }
  }
  PTX = Result + Copied;
}

void nvvmify::declareParameterSpaces(
    std::string &PTX, const std::map<std::string, std::string> &Spaces) {
  if (Spaces.empty())
    return;
  std::string Result;
  const char *Copied = PTX.data();
  StringRef Previous, Type;
  forEachWord(PTX, [&](StringRef Word) {
    if (std::exchange(Previous, Word) == ".param")
      Type = Word;
    if (Type.empty() || Word.starts_with(".") || isDigit(Word[0]))
      return;
    if (auto Found = Spaces.find(Word.str()); Found != Spaces.end()) {
      Result.append(Copied, Type.end()).append(" " + Found->second + " ");
      Copied = Word.begin();
    }
    Type = "";
  });
  PTX = Result + Copied;
}
