//===- Array.cpp - Typed values on the host -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Run/Array.h"
#include "Errors.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

std::optional<ElementType> ElementType::parse(StringRef Name) {
  for (Family Kind : {Bool, Signed, Unsigned, Hex, Float, BFloat})
    for (unsigned Size : {1, 2, 4, 8, 16, 32}) {
      ElementType Type{Kind, Size};
      bool Exists =
          Kind == Float ? Size >= 2 && Size <= 8 : Kind != BFloat || Size == 2;
      if (Exists && Type.str() == Name)
        return Type;
    }
  return std::nullopt;
}

std::string ElementType::str() const {
  static constexpr const char *Prefixes[] = {"i", "i", "u", "x", "f", "bf"};
  return Prefixes[Kind] + utostr(Kind == Bool ? 1 : Size * 8);
}

static const fltSemantics &semantics(ElementType Type) {
  if (Type.Size == 2)
    return Type.Kind == ElementType::BFloat ? APFloat::BFloat()
                                            : APFloat::IEEEhalf();
  return Type.Size == 4 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

static void append(std::string &Bytes, const APInt &Bits) {
  Bytes.append(reinterpret_cast<const char *>(Bits.getRawData()),
               Bits.getBitWidth() / 8);
}

static APInt decode(StringRef Bytes) {
  APInt Bits(Bytes.size() * 8, 0);
  LoadIntFromMemory(Bits, Bytes.bytes_begin(), Bytes.size());
  return Bits;
}

static Error notOfType(StringRef Text, ElementType Type) {
  return usageError("'" + Text + "' is not a value of type " + Type.str());
}

static Error outOfRange(StringRef Text, ElementType Type) {
  return usageError(Text + " is out of range for " + Type.str());
}

static Expected<APInt> parseFloat(StringRef Text, ElementType Type) {
  APFloat Value(semantics(Type));
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Text, APFloat::rmNearestTiesToEven));
  // APFloat takes a lone "e5" for zero.
  if (!Status || Text.ltrim("+-.").starts_with_insensitive("e"))
    return notOfType(Text, Type);
  if (*Status & APFloat::opOverflow)
    return outOfRange(Text, Type);
  return Value.bitcastToAPInt();
}

static Expected<APInt> parseInteger(StringRef Text, ElementType Type) {
  bool IsBool = Type.Kind == ElementType::Bool;
  if (IsBool && (Text == "true" || Text == "false"))
    return APInt(8, Text == "true");
  StringRef Digits = Text;
  bool Negative = Digits.consume_front("-");
  bool IsHex = Digits.consume_front_insensitive("0x");
  APInt Magnitude;
  if (Digits.getAsInteger(IsHex ? 16 : 10, Magnitude))
    return notOfType(Text, Type);

  unsigned Width = Type.Size * 8;
  if (Magnitude.getActiveBits() > (IsBool ? 1 : Width))
    return outOfRange(Text, Type);
  APInt Value = Magnitude.zextOrTrunc(Width);
  if (Value.isZero())
    return Value;
  if (Negative)
    Value.negate();
  // Hexadecimal gives bits, so it may set the sign.
  bool Fits = Type.Kind == ElementType::Signed
                  ? Value.isNegative() == Negative || (IsHex && !Negative)
                  : !Negative;
  if (!Fits)
    return outOfRange(Text, Type);
  return Value;
}

Expected<std::string> ElementType::encode(StringRef Text) const {
  // Reading a number takes quadratic time.
  constexpr size_t MaxLength = 1100;
  if (Text.empty() || Text.size() > MaxLength)
    return notOfType(Text, *this);
  Expected<APInt> Bits =
      isFloat() ? parseFloat(Text, *this) : parseInteger(Text, *this);
  if (!Bits)
    return Bits.takeError();
  std::string Bytes;
  append(Bytes, *Bits);
  return Bytes;
}

template <typename T> static std::string shortest(T Value) {
  char Text[32];
  return {Text, std::to_chars(Text, std::end(Text), Value).ptr};
}

std::string ElementType::format(StringRef Bytes) const {
  APInt Bits = decode(Bytes);
  if (isFloat()) {
    APFloat Value(semantics(*this), Bits);
    return Size == 8 ? shortest(Value.convertToDouble())
                     : shortest(Value.convertToFloat());
  }
  if (Kind == Hex)
    return "0x" + toHex(std::string(Bytes.rbegin(), Bytes.rend()),
                        /*LowerCase=*/true);
  return toString(Bits, 10, /*Signed=*/Kind == Signed);
}

std::string ElementType::countUp(StringRef First, uint64_t Count) const {
  std::string Bytes;
  Bytes.reserve(Count * Size);
  APInt Bits = decode(First);
  if (!isFloat()) {
    for (uint64_t I = 0; I != Count; ++I, ++Bits)
      append(Bytes, Kind == Bool ? Bits & 1 : Bits);
    return Bytes;
  }
  double Start = APFloat(semantics(*this), Bits).convertToDouble();
  for (uint64_t I = 0; I != Count; ++I) {
    APFloat Value(Start + static_cast<double>(I));
    bool Inexact = false;
    Value.convert(semantics(*this), APFloat::rmNearestTiesToEven, &Inexact);
    append(Bytes, Value.bitcastToAPInt());
  }
  return Bytes;
}

std::optional<uint64_t> tool::arraySize(ElementType Type,
                                        ArrayRef<uint64_t> Shape) {
  constexpr uint64_t MaxSize = uint64_t{1} << 47;
  uint64_t Size = Type.Size;
  for (uint64_t Extent : Shape)
    Size = SaturatingMultiply(Size, Extent);
  return Size <= MaxSize ? std::optional(Size) : std::nullopt;
}
