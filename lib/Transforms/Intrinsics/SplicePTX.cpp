//===- SplicePTX.cpp - A PTX function as inline PTX -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The body goes in braces, which scope its registers and labels. The registers
// are renamed as well, or they would hide the outer ones that operands become.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Intrinsics/SplicePTX.h"
#include "Formats/PTX.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace nvvmify;

/// Turns the load or store of an operand, if \p Line is one, into a move.
static std::string withMoves(StringRef Line) {
  if (!Line.contains(OperandMarker))
    return Line.str();
  auto [Opcode, Operands] = getToken(Line);
  std::string Move = ("mov." + Opcode.rsplit('.').second + Operands).str();
  erase_if(Move, [](char C) { return C == '[' || C == ']'; });
  return Move;
}

/// A matrix operation has up to hundreds of operands, and its moves would make
/// ptxas several times slower. If \p Lines are one instruction between such
/// moves, this leaves only the instruction, on the operands themselves.
static void foldMoves(SmallVectorImpl<std::string> &Lines) {
  constexpr size_t Many = 8;
  StringMap<StringRef> Operands;
  std::string Instruction;
  for (StringRef Line : Lines) {
    if (Line.starts_with(".reg"))
      continue;
    if (!Line.contains(OperandMarker)) {
      Instruction += Line.str() + " ";
      continue;
    }
    auto [To, From] = getToken(Line).second.rtrim(';').split(',');
    if (To.contains(OperandMarker))
      std::swap(To, From);
    if (!Operands.try_emplace(To.trim(), From.trim()).second)
      return;
  }
  if (Operands.size() < Many || !StringRef(Instruction).contains("mma.") ||
      count(Instruction, ';') != 1)
    return;
  std::string Folded = replaceWords(Instruction, [&](StringRef Word) {
    return Operands.contains(Word) ? Operands[Word].str() : Word.str();
  });
  if (!StringRef(Folded).contains('%'))
    Lines.assign(1, StringRef(Folded).rtrim().str());
}

/// \p Line, with operands, registers and "$" spelled for inline asm.
static std::string translate(StringRef Line, ArrayRef<StringRef> Registers) {
  std::string Text = replaceWords(Line, [&](StringRef Word) {
    if (Word.consume_front(OperandMarker))
      return "$" + Word.str();
    if (StringRef Name = Word;
        Name.consume_front("%") &&
        is_contained(Registers, Name.split('.').first.rtrim("0123456789")))
      return "%__" + Name.str();
    return join(split(Word, '$'), "$$");
  });
  replace(Text, '\t', ' ');
  return Text;
}

std::optional<std::string> nvvmify::spliceFunction(StringRef &PTX) {
  size_t Start = PTX.find("\n{\n");
  // The back end puts this between the last instruction and the closing brace.
  size_t End = PTX.find("// -- End function", Start);
  if (Start == StringRef::npos || End == StringRef::npos)
    return std::nullopt;
  StringRef Body = PTX.slice(Start + strlen("\n{\n"), End).rtrim();
  PTX = PTX.drop_front(End);
  if (!Body.consume_back("ret;"))
    return std::nullopt;

  SmallVector<StringRef> Registers;
  SmallVector<std::string> Lines;
  for (StringRef Line : split(Body, '\n')) {
    Line = Line.split("//").first.trim();
    if (Line.starts_with(".local") || Line.starts_with(".param") ||
        Line.starts_with("call") || Line == "ret;")
      return std::nullopt;
    // As in ".reg .b32 %r<5>;".
    if (Line.starts_with(".reg") && Line.ends_with(">;"))
      Registers.push_back(Line.split('%').second.split('<').first);
    if (!Line.empty())
      Lines.push_back(withMoves(Line));
  }
  foldMoves(Lines);
  std::string Text = "{";
  for (StringRef Line : Lines)
    Text += "\n\t" + translate(Line, Registers);
  return Text + "\n\t}";
}
