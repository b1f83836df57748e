//===- PTX.cpp - Reading the outline of PTX -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/PTX.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$' || C == '%' || C == '.';
}

/// Takes a word, a string or one other character. It is empty at the end.
static StringRef takeToken(StringRef &Text) {
  for (Text = Text.ltrim(); Text.starts_with("//") || Text.starts_with("/*");)
    Text =
        Text.drop_front(2).split(Text[1] == '/' ? "\n" : "*/").second.ltrim();
  size_t Size = 1;
  if (Text.starts_with("\"")) {
    while (Size < Text.size() && Text[Size] != '"')
      Size += Text[Size] == '\\' ? 2 : 1;
    ++Size;
  } else {
    Size = std::max(Size, Text.take_while(isWordCharacter).size());
  }
  StringRef Token = Text.take_front(Size);
  Text = Text.substr(Size);
  return Token;
}

/// Takes all up to the bracket that closes one just taken.
static StringRef takeGroup(StringRef &Text) {
  StringRef Start = Text;
  for (size_t Depth = 1; Depth && !Text.empty();) {
    StringRef Token = takeToken(Text);
    Depth += Token == "{" || Token == "(";
    Depth -= Token == "}" || Token == ")";
  }
  return Start.drop_back(Text.size());
}

/// Reads the rest of a declaration, after its .entry, .func or state space.
static void readDeclaration(StringRef &Text, DeviceSymbol &S) {
  while (!Text.empty()) {
    StringRef Token = takeToken(Text);
    if (Token.empty() || Token == ";")
      return;
    if (Token == "(") {
      takeGroup(Text);
    } else if (Token == "{") {
      S.Body = takeGroup(Text);
      return;
    } else if (Token == "=") {
      std::tie(S.Body, Text) = Text.split(';');
      return;
    } else if (Token == ".pragma") {
      Text = Text.split(';').second;
    } else if (S.Name.empty() && isWordCharacter(Token[0]) && Token[0] != '.' &&
               !isDigit(Token[0])) {
      S.Name = Token;
    }
  }
}

std::vector<DeviceSymbol> nvvmify::ptxSymbols(StringRef PTX) {
  std::vector<DeviceSymbol> Symbols;
  DeviceSymbol Next;
  while (!PTX.empty()) {
    StringRef Token = takeToken(PTX);
    bool IsFunction = Token == ".entry" || Token == ".func";
    if (Token == ".extern") {
      Next.Binding = DeviceSymbol::Undefined;
    } else if (Token == ".visible") {
      Next.Binding = DeviceSymbol::Strong;
    } else if (Token == ".weak" || Token == ".common") {
      Next.Binding = DeviceSymbol::Weak;
    } else if (Token == "{") {
      takeGroup(PTX);
    } else if (Token == ".alias") {
      Symbols.push_back({takeToken(PTX), DeviceSymbol::Weak, false, ""});
    } else if (IsFunction ||
               is_contained({".global", ".const", ".shared"}, Token)) {
      DeviceSymbol S = std::exchange(Next, {});
      S.IsKernel = Token == ".entry";
      readDeclaration(PTX, S);
      // Neither a prototype nor dynamic shared memory concerns the linker.
      bool Matters = S.Binding == DeviceSymbol::Undefined
                         ? Token != ".shared"
                         : !IsFunction || !S.Body.empty();
      if (Matters && !S.Name.empty())
        Symbols.push_back(S);
    }
  }
  return Symbols;
}

bool nvvmify::mentions(StringRef PTX, StringRef Name) {
  if (!PTX.contains(Name))
    return false;
  while (!PTX.empty())
    if (takeToken(PTX) == Name)
      return true;
  return false;
}

unsigned nvvmify::ptxVersion(StringRef PTX) {
  if (takeToken(PTX) != ".version")
    return 0;
  auto [MajorText, MinorText] = takeToken(PTX).split('.');
  uint8_t Major = 0, Minor = 0;
  if (MajorText.getAsInteger(10, Major) || MinorText.getAsInteger(10, Minor))
    return 0;
  return Major * 10 + Minor;
}

std::string nvvmify::formatPTXVersion(unsigned Version) {
  return utostr(Version / 10) + "." + utostr(Version % 10);
}
