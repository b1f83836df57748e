//===- Npy.cpp - NumPy's .npy files ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A file is a magic string, a version, the header's length, the header and the
// data. The header is a Python dictionary:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
//
//===----------------------------------------------------------------------===//

#include "Run/Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace nvvmify::tool;

static constexpr StringLiteral Magic = "\x93NUMPY";
/// NumPy's own limit.
static constexpr size_t MaxRank = 64;

namespace {
struct Header {
  std::optional<StringRef> Descr;
  std::optional<bool> FortranOrder;
  std::optional<std::vector<uint64_t>> Shape;
};
} // namespace

static bool consumeToken(StringRef &Text, StringRef Token) {
  Text = Text.ltrim();
  return Text.consume_front(Token);
}

static std::optional<StringRef> consumeString(StringRef &Text) {
  for (StringRef Quote : {"'", "\""})
    if (consumeToken(Text, Quote)) {
      auto [Value, Rest] = Text.split(Quote);
      Text = Rest;
      return Value;
    }
  return std::nullopt;
}

static std::optional<bool> consumeBool(StringRef &Text) {
  if (consumeToken(Text, "True"))
    return true;
  if (consumeToken(Text, "False"))
    return false;
  return std::nullopt;
}

static std::optional<std::vector<uint64_t>> consumeShape(StringRef &Text) {
  if (!consumeToken(Text, "("))
    return std::nullopt;
  std::vector<uint64_t> Shape;
  while (!consumeToken(Text, ")")) {
    if (Shape.size() == MaxRank ||
        Text.consumeInteger(10, Shape.emplace_back()))
      return std::nullopt;
    // Python 2 wrote this after a long.
    Text.consume_front("L");
    if (!consumeToken(Text, ",") && !Text.starts_with(")"))
      return std::nullopt;
  }
  return Shape;
}

static Expected<Header> parseHeader(StringRef Text) {
  Header H;
  bool Valid = consumeToken(Text, "{");
  while (Valid && !consumeToken(Text, "}")) {
    std::optional<StringRef> Key = consumeString(Text);
    if (!consumeToken(Text, ":"))
      Key.reset();
    if (Key == "descr" && consumeToken(Text, "["))
      return createStringError("structured arrays are not supported");
    Valid = (Key == "descr" && (H.Descr = consumeString(Text))) ||
            (Key == "fortran_order" && (H.FortranOrder = consumeBool(Text))) ||
            (Key == "shape" && (H.Shape = consumeShape(Text)));
    consumeToken(Text, ",");
  }
  if (!Valid || !H.Descr || !H.FortranOrder || !H.Shape)
    return createStringError("the .npy header is malformed");
  return H;
}

/// Reads a dtype without its byte order, such as "f4".
static std::optional<ElementType> parseDescr(StringRef Descr) {
  if (Descr == "b1")
    return ElementType{ElementType::Bool, 1};
  unsigned Size = 0;
  if (Descr.size() != 2 || Descr.front() == 'x' ||
      Descr.drop_front().getAsInteger(10, Size))
    return std::nullopt;
  return ElementType::parse(Descr.front() + utostr(Size * 8));
}

static std::string toRowMajor(const HostArray &Array) {
  std::vector<uint64_t> Index(Array.Shape.size());
  std::string Result;
  Result.reserve(Array.Data.size());
  while (Result.size() != Array.Data.size()) {
    uint64_t Source = 0;
    for (auto [I, Extent] : zip(reverse(Index), reverse(Array.Shape)))
      Source = Source * Extent + I;
    Result.append(Array.Data, Source * Array.Type.Size, Array.Type.Size);
    for (auto [I, Extent] : zip(reverse(Index), reverse(Array.Shape))) {
      if (++I != Extent)
        break;
      I = 0;
    }
  }
  return Result;
}

/// Takes all that precedes the data off \p File.
static Expected<Header> consumePreamble(StringRef &File) {
  if (!File.consume_front(Magic))
    return createStringError(File.starts_with("PK")
                                 ? "this is a .npz archive, not a .npy file"
                                 : "this is not a .npy file");
  if (File.size() < 6)
    return createStringError("the .npy header is cut short");
  unsigned Version = File.bytes_begin()[0];
  if (Version < 1 || Version > 3)
    return createStringError("version " + Twine(Version) +
                             " of the .npy format is not supported");
  const char *Field = File.data() + 2;
  size_t Length = Version == 1 ? support::endian::read16le(Field)
                               : support::endian::read32le(Field);
  File = File.drop_front(Version == 1 ? 4 : 6);
  if (Length > File.size())
    return createStringError("the .npy header is cut short");
  StringRef Text = File.take_front(Length);
  File = File.drop_front(Length);
  return parseHeader(Text);
}

Expected<HostArray> nvvmify::tool::parseNpy(StringRef File) {
  Expected<Header> H = consumePreamble(File);
  if (!H)
    return H.takeError();
  std::optional<ElementType> Type = parseDescr(H->Descr->ltrim("<>|="));
  if (!Type)
    return createStringError("the dtype '" + *H->Descr +
                             "' is not a boolean, an integer or a real float");
  std::optional<uint64_t> Size = arraySize(*Type, *H->Shape);
  if (!Size)
    return createStringError("the array is too large");
  if (*Size != File.size())
    return createStringError("the .npy header promises " + Twine(*Size) +
                             " bytes of data, but there are " +
                             Twine(File.size()));

  HostArray Array{*Type, *H->Shape, File.str()};
  if (H->Descr->starts_with(">"))
    for (auto It = Array.Data.begin(); It != Array.Data.end(); It += Type->Size)
      std::reverse(It, It + Type->Size);
  if (*H->FortranOrder)
    Array.Data = toRowMajor(Array);
  return Array;
}

std::string nvvmify::tool::writeNpy(const HostArray &Array) {
  assert(fitsNpy(Array.Type) && "NumPy has no such type");
  if (Array.Type.Kind == ElementType::BFloat) {
    HostArray Wide{{ElementType::Float, 4}, Array.Shape, ""};
    for (size_t I = 0; I < Array.Data.size(); I += 2)
      Wide.Data.append(2, '\0').append(Array.Data, I, 2);
    return writeNpy(Wide);
  }

  static constexpr char Letters[] = {'b', 'i', 'u', 'u', 'f'};
  std::string Header;
  raw_string_ostream OS(Header);
  OS << "{'descr': '" << (Array.Type.Size == 1 ? '|' : '<')
     << Letters[Array.Type.Kind] << Array.Type.Size
     << "', 'fortran_order': False, 'shape': (";
  interleaveComma(Array.Shape, OS);
  OS << (Array.Shape.size() == 1 ? ",), }" : "), }");

  std::string File = Magic.str() + std::string{1, 0, 0, 0};
  size_t Length = alignTo(File.size() + Header.size() + 1, 64) - File.size();
  support::endian::write16le(&File[File.size() - 2], Length);
  Header.resize(Length - 1, ' ');
  return File + Header + '\n' + Array.Data;
}
