//===- PTX.cpp - Reading the outline of PTX -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats/PTX.h"
#include "Support/Symbols.h"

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
      S.IsFunction = S.IsKernel || Token == ".func";
      StringRef Start = PTX;
      readDeclaration(PTX, S);
      if (IsFunction)
        S.Prototype = Start.drop_back(PTX.size() + S.Body.size());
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

/// Reads a list such as ".param .b32 a, .param .align 4 .b8 b[12])".
static std::vector<Parameter> readParameters(StringRef List) {
  std::vector<Parameter> All;
  Parameter Next;
  uint64_t End = 0;
  while (!List.empty()) {
    StringRef Token = takeToken(List);
    uint32_t Number = 0;
    // After the type, an alignment is that of what a pointer points to.
    if (Token == ".align" && !Next.Size &&
        to_integer(takeToken(List), Number, 10)) {
      Next.Alignment = std::max(Number, 1U);
    } else if (Token.starts_with(".") &&
               to_integer(Token.substr(2), Number, 10)) {
      Next.Size = Number / 8;
      Next.Alignment = std::max(Next.Alignment, Next.Size);
    } else if (Token == "[" && to_integer(takeToken(List), Number, 10)) {
      Next.Size *= Number;
    } else if (Next.Size && (Token == "," || Token == ")")) {
      Next.Offset = alignTo(End, Next.Alignment);
      End = Next.Offset + Next.Size;
      All.push_back(std::exchange(Next, {}));
    }
  }
  return All;
}

std::vector<KernelInfo> nvvmify::ptxKernels(StringRef PTX) {
  std::vector<KernelInfo> Kernels;
  for (const DeviceSymbol &S : ptxSymbols(PTX)) {
    if (!S.IsKernel || S.Binding == DeviceSymbol::Undefined)
      continue;
    StringRef List = S.Prototype.split('(').second;
    Kernels.push_back(
        {sourceName(S.Name), S.Name.str(), readParameters(takeGroup(List))});
  }
  return Kernels;
}

Signature nvvmify::ptxSignature(StringRef Prototype) {
  Signature S;
  for (bool AfterName = false; !Prototype.empty();) {
    StringRef Token = takeToken(Prototype);
    if (Token != "(") {
      AfterName |= !Token.starts_with(".");
      continue;
    }
    StringRef List = takeGroup(Prototype);
    for (const Parameter &P : readParameters(List))
      if (AfterName)
        S.Parameters.push_back(P.Size);
      else
        S.Result = P.Size;
    S.IsVariadic = !S.Parameters.empty() && List.contains("[]");
    S.Parameters.pop_back_n(S.IsVariadic);
  }
  return S;
}

std::vector<PTXStatement> nvvmify::ptxStatements(StringRef Body) {
  std::vector<PTXStatement> All;
  PTXStatement Next;
  while (!Body.empty()) {
    StringRef Token = takeToken(Body);
    if (Token == ".loc") {
      Body = Body.split('\n').second;
    } else if (Token == ":" && !Body.consume_front(":")) {
      Next = {Next.Opcode};
    } else if (Token == ";") {
      if (!Next.Opcode.empty())
        Next.Text = {Next.Opcode.begin(),
                     size_t(Token.end() - Next.Opcode.begin())};
      All.push_back(std::exchange(Next, {}));
    } else if (Token == "@") {
      Next.IsGuarded = true;
      if (takeToken(Body) == "!")
        takeToken(Body);
    } else if (!Token.empty() && isWordCharacter(Token[0])) {
      (Next.Opcode.empty() ? Next.Opcode : Next.Operands.emplace_back()) =
          Token;
    }
  }
  return All;
}

void nvvmify::forEachWord(StringRef PTX, function_ref<void(StringRef)> Visit) {
  while (!PTX.empty())
    if (StringRef Token = takeToken(PTX);
        !Token.empty() && isWordCharacter(Token[0]))
      Visit(Token);
}

std::string
nvvmify::replaceWords(StringRef PTX,
                      function_ref<std::string(StringRef)> Replace) {
  std::string Result;
  const char *Copied = PTX.begin();
  forEachWord(PTX, [&](StringRef Word) {
    Result.append(Copied, Word.begin()).append(Replace(Word));
    Copied = Word.end();
  });
  return Result.append(Copied, PTX.end());
}

bool nvvmify::mentions(StringRef PTX, StringRef Name) {
  if (!PTX.contains(Name))
    return false;
  while (!PTX.empty())
    if (takeToken(PTX) == Name)
      return true;
  return false;
}

static void appendEscaped(std::string &Out, StringRef String) {
  auto AppendOctal = [&](unsigned char C) {
    for (int Shift : {6, 3, 0})
      Out += static_cast<char>('0' + (C >> Shift & 7));
  };
  for (bool IsEscaped = false; !String.empty(); String = String.drop_front()) {
    char C = String.front();
    if (!isASCII(C) && !IsEscaped)
      Out += '\\';
    if (!isASCII(C) || (C == '"' && IsEscaped))
      AppendOctal(C);
    else
      Out += C;
    IsEscaped = C == '\\' && !IsEscaped;
  }
}

void nvvmify::escapeForAssembler(std::string &PTX) {
  if (isASCII(PTX) && !StringRef(PTX).contains("\\\""))
    return;
  std::string Out;
  for (StringRef Rest = PTX; !Rest.empty();) {
    StringRef Start = Rest, Token = takeToken(Rest);
    for (char C : Start.drop_back(Rest.size() + Token.size()))
      Out += isASCII(C) ? C : '?';
    if (Token.starts_with("\""))
      appendEscaped(Out, Token);
    else
      Out += Token;
  }
  PTX = std::move(Out);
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

StringRef nvvmify::ptxRelease(StringRef PTX) {
  // The opening comment has "Cuda compilation tools, release 13.0, V13.0.88".
  return PTX.split("release ").second.split(',').first;
}

std::string nvvmify::formatPTXVersion(unsigned Version) {
  return utostr(Version / 10) + "." + utostr(Version % 10);
}
