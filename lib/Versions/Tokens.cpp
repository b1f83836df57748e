//===- Tokens.cpp - IR text that can be edited ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Versions/Tokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

static StringRef skipSpace(StringRef Text) {
  while ((Text = Text.ltrim()).starts_with(";") || Text.starts_with("/*"))
    Text = Text.split(Text.starts_with(";") ? "\n" : "*/").second;
  return Text;
}

/// A label or a field's name includes its colon, so it is never a keyword.
static size_t tokenSize(StringRef Text) {
  auto IsInWord = [](char C) {
    return isAlnum(C) || StringRef("$._-+\\").contains(C);
  };
  size_t Size = StringRef("%@!#^").contains(Text[0]) ||
                Text.starts_with("c\"") || Text.starts_with("$\"");
  if (Text.substr(Size).starts_with("\""))
    Size = std::min(Text.find('"', Size + 1), Text.size() - 1) + 1;
  else
    Size += Text.substr(Size).take_while(IsInWord).size();
  return Size ? Size + Text.substr(Size).starts_with(":") : 1;
}

Tokens::Tokens(StringRef Text) {
  SmallVector<unsigned> Open;
  while (!Text.empty()) {
    StringRef Rest = skipSpace(Text);
    StringRef Own = Rest.take_front(Rest.empty() ? 0 : tokenSize(Rest));
    unsigned Index = All.size();
    All.push_back({Text.drop_back(Rest.size()), Own, Index});
    Text = Rest.drop_front(Own.size());
    if (is_contained({"(", "[", "{", "<"}, Own))
      Open.push_back(Index);
    else if (is_contained({")", "]", "}", ">"}, Own) && !Open.empty())
      std::swap(All[Open.pop_back_val()].Mate, All.back().Mate);
  }
}

size_t Tokens::skipType(size_t I) const {
  for (I = skip(I); is_contained({"*", "(", "addrspace"}, (*this)[I]);)
    I = skip(I);
  return I;
}

size_t Tokens::itemStart(size_t I) const {
  // No item that matters is longer, and text without commas stays linear.
  constexpr unsigned MaxSteps = 64;
  for (unsigned Step = 0;
       Step != MaxSteps && I && All[I - 1].Text != "," && All[I - 1].Mate < I;
       ++Step)
    I = All[I - 1].Mate;
  return I;
}

std::string Tokens::join(size_t Begin, size_t End) const {
  std::string Text;
  for (size_t I = Begin; I < std::min(End, size()); ++I)
    if (!All[I].Text.empty())
      (Text += Text.empty() ? "" : " ") += All[I].Text;
  return Text;
}

void Tokens::replace(size_t Begin, size_t End, const Twine &With) {
  StringRef Text = StringSaver(Memory).save(With);
  for (size_t I = Begin; I < std::min(End, size()); ++I)
    All[I].Text = I == Begin ? Text : "";
}

std::string Tokens::str() const {
  std::string Text;
  for (const Token &T : All)
    (Text += T.Before) += T.Text;
  return Text;
}
