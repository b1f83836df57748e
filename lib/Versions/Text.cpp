//===- Text.cpp - Older and newer text, in the words of LLVM 22 -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Versions/Markers.h"
#include "Versions/Tokens.h"
#include "Versions/Versions.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace nvvmify;

static const fltSemantics *floatType(StringRef Word) {
  return StringSwitch<const fltSemantics *>(Word)
      .Case("half", &APFloat::IEEEhalf())
      .Case("bfloat", &APFloat::BFloat())
      .Case("float", &APFloat::IEEEsingle())
      .Case("double", &APFloat::IEEEdouble())
      .Case("fp128", &APFloat::IEEEquad())
      .Case("x86_fp80", &APFloat::x87DoubleExtended())
      .Case("ppc_fp128", &APFloat::PPCDoubleDouble())
      .Default(nullptr);
}

/// The width of a type such as i32, or of b32 if \p Letter is "b". Else zero.
static unsigned widthOf(StringRef Word, StringRef Letter) {
  unsigned Width = 0;
  return Word.consume_front(Letter) && to_integer(Word, Width, 10) ? Width : 0;
}

/// The bits of a literal of LLVM 23: 0.1, 0x1.8p3, f0x3DCCCCCD, -inf, +qnan or
/// +snan(0x1). Nothing for other words, and for a number beyond the type.
static std::optional<APInt> floatBits(StringRef Word, StringRef Payload,
                                      const fltSemantics &Type) {
  unsigned Width = APFloat::getSizeInBits(Type);
  if (APInt Bits; Word.consume_front("f0x"))
    return Word.size() * 4 == Width && !Word.getAsInteger(16, Bits)
               ? std::optional(Bits.zextOrTrunc(Width))
               : std::nullopt;
  bool IsNegative = Word.consume_front("-");
  if (IsNegative || Word.consume_front("+")) {
    if (Word == "inf")
      return APFloat::getInf(Type, IsNegative).bitcastToAPInt();
    if (APInt Bits(1, 0);
        Word == "qnan" ||
        ((Word == "nan" || Word == "snan") && Payload.consume_front("0x") &&
         !Payload.getAsInteger(16, Bits)))
      return (Word == "snan" ? APFloat::getSNaN(Type, IsNegative, &Bits)
                             : APFloat::getQNaN(Type, IsNegative, &Bits))
          .bitcastToAPInt();
  }
  // No number needs more digits, and APFloat takes quadratic time.
  constexpr size_t MaxDigits = 20'000;
  if (!Word.contains('.') || !isDigit(Word[0]) || Word.size() > MaxDigits)
    return std::nullopt;
  APFloat Number(Type);
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Number.convertFromString(Word, APFloat::rmNearestTiesToEven));
  if (!Status || Number.isInfinity() ||
      (Number.isZero() && *Status != APFloat::opOK))
    return std::nullopt;
  return (IsNegative ? -Number : Number).bitcastToAPInt();
}

/// A literal has the float type that was last named. A cast keeps each bit.
static void translateFloats(Tokens &T) {
  StringRef Type;
  for (size_t I = 0; I != T.size(); ++I) {
    if (floatType(T[I]))
      Type = T[I];
    bool HasPayload = T[I].ends_with("nan") && T[I + 1] == "(";
    if (Type.empty() || T[I].empty())
      continue;
    if (std::optional<APInt> Bits =
            floatBits(T[I], HasPayload ? T[I + 2] : "", *floatType(Type)))
      T.replace(I, HasPayload ? T.skip(I + 1) : I + 1,
                "bitcast (i" + Twine(Bits->getBitWidth()) + " " +
                    toString(*Bits, 10, /*Signed=*/false) + " to " + Type +
                    ")");
  }
}

/// denormal_fpenv(dynamic|ieee, float: preservesign)
static void translateDenormals(Tokens &T, size_t At) {
  SmallVector<unsigned, 2> Modes[2];
  bool IsFloat = false;
  size_t End = T.skip(At + 1);
  for (size_t I = At + 2; I + 1 < End; ++I) {
    const auto *Mode = find_if(DenormalModes, [&](StringRef Name) {
      auto [First, Second] = Name.split('-');
      return T[I] == (First + Second).str();
    });
    if (Mode != std::end(DenormalModes))
      Modes[IsFloat].push_back(Mode - std::begin(DenormalModes));
    else if (T[I] == "float:" || T[I] == "float")
      IsFloat = true;
    else if (!is_contained({"|", ",", ":"}, T[I]))
      return;
  }
  auto Pack = [](ArrayRef<unsigned> Pair, unsigned Otherwise) {
    return Pair.empty() ? Otherwise : Pair.front() | Pair.back() << 2;
  };
  unsigned General = Pack(Modes[0], 0);
  std::string Text;
  for (const auto &[Key, Value] :
       denormalAttributes(General | Pack(Modes[1], General) << 4))
    Text += ("\"" + Key + "\"=\"" + Value + "\" ").str();
  T.replace(At, End, Text);
}

/// Bytes can be cast to and from pointers, which integers can't.
static void translateBitcast(Tokens &T, size_t At) {
  bool IsConstant = T[At + 1] == "(";
  size_t From = At + 1 + IsConstant, To = T.skipType(From);
  constexpr unsigned MaxValueTokens = 8;
  for (unsigned Step = 0; Step != MaxValueTokens && T[To] != "to"; ++Step)
    To = T.skip(To);
  auto Element = [&](size_t Type) {
    return T[T[Type] == "<" ? Type + 3 : Type];
  };
  bool FromPointer = Element(From) == "ptr" && widthOf(Element(To + 1), "b"),
       ToPointer = Element(To + 1) == "ptr" && widthOf(Element(From), "b");
  if (T[To] != "to" || (!FromPointer && !ToPointer))
    return;
  if (IsConstant)
    return T.replace(At, ToPointer ? "inttoptr" : "ptrtoint");
  size_t End = T.skipType(To + 1);
  for (size_t I = To; I < End; ++I)
    if (unsigned Width = widthOf(T[I], "b"))
      T.replace(I, "i" + Twine(Width));
  T.replace(At, "call cc " + Twine(CastConvention) + " " + T.join(To + 1, End) +
                    " (...) poison(");
  T.replace(To, End, ")");
}

/// One `module asm` may now have a target, and several strings.
static void translateModuleAssembly(Tokens &T, size_t At) {
  size_t First = T[At] == "(" ? T.skip(At) : At;
  T.replace(At, First, "");
  for (size_t I = First + 1; T[I].starts_with("\""); ++I)
    T.replace(I, "module asm " + T[I]);
}

static void translateNewer(Tokens &T, size_t I) {
  StringRef Word = T[I];
  if (unsigned Width = widthOf(Word, "b"))
    return T.replace(I, "i" + Twine(Width));
#define NVVMIFY_NEWER_HINT(Keyword, Code)                                      \
  if (Word == (Keyword))                                                       \
    return T.replace(I, T[I + 1] == "(" ? T.skip(I + 1) : I + 1,               \
                     (Code) ? ("\"" + DroppedAttribute + "\"").str() : "");
#define NVVMIFY_NEWER_ATOMIC(Keyword, Code, Ours, OurCode)                     \
  if (Word == (Keyword))                                                       \
    return T.replace(I, Ours);
#include "Versions/Changes.def"
  if (Word == "denormal_fpenv" && T[I + 1] == "(")
    return translateDenormals(T, I);
  if (Word == "bitcast")
    return translateBitcast(T, I);
  if (Word == "module" && T[I + 1] == "asm")
    return translateModuleAssembly(T, I + 2);
  if (Word == "target_mem:")
    return T.replace(I, "target_mem0: " + T[I + 1] + ", target_mem1:");
  // To be atomic as a whole is more than was asked. LLVM 22 has no such
  // operation on integers.
  if (Word == "elementwise" && T[I + 1].starts_with("f"))
    return T.replace(I, "");
  if (Word == "sitofp" || Word == "uitofp")
    while (is_contained({"afn", "arcp", "contract", "fast", "ninf", "nnan",
                         "nneg", "nsz", "reassoc"},
                        T[++I]))
      T.replace(I, "");
}

/// `%S* byval` is `%S* byval(%S)`.
static void addPointee(Tokens &T, size_t At) {
  size_t Begin = T.itemStart(At), End = T.skipType(Begin);
  if (End > At || T[End - 1] != "*")
    return;
  --End;
  if (End >= Begin + 4 && T[End - 4] == "addrspace")
    End -= 4;
  T.replace(At, T[At] + "(" + T.join(Begin, End) + ")");
}

/// Moves a constant expression that is gone into a function, if it is one.
static void outlineExpression(Tokens &T, size_t At, std::string &Functions) {
  size_t Open = At + 1;
  bool IsCompare = T[At].ends_with("cmp");
  while (Open < At + 3 && ((IsCompare && Open == At + 1) ||
                           is_contained({"exact", "nsw", "nuw"}, T[Open])))
    ++Open;
  if (T[Open] != "(")
    return;
  size_t Close = T.skip(Open) - 1, Comma = Open + 1;
  while (Comma < Close && T[Comma] != "," && T[Comma] != "to")
    Comma = T.skip(Comma);
  size_t Second = Comma + 1, TypeAt = Comma < Close ? Second : Open + 1;
  std::string Type = IsCompare ? "i1" : T.join(TypeAt, T.skipType(TypeAt));
  // An instruction names the type of two like operands once.
  if (T[Comma] == "," && T[At] != "select")
    Second = T.skipType(Second);

  std::string Name = ("@" + ExpressionPrefix + Twine(At)).str(), Stand;
  auto Bits = [&](unsigned Width) {
    return ("ptrtoint (ptr " + Name + " to i" + Twine(Width) + ")").str();
  };
  const fltSemantics *Float = floatType(Type);
  unsigned Width = Float ? APFloat::getSizeInBits(*Float) : widthOf(Type, "i");
  if (StringRef(Type).ends_with("*") || StringRef(Type).starts_with("ptr"))
    Stand = "inttoptr (i64 " + Bits(64) + " to " + Type + ")";
  else if (!Width || Width > 64 || T[Open + 1] == "<")
    return;
  else if (Float)
    Stand =
        "bitcast (i" + utostr(Width) + " " + Bits(Width) + " to " + Type + ")";
  else
    Stand = Bits(Width);
  Functions += "\ndefine internal " + Type + " " + Name +
               "() { %r = " + T.join(At, Open) + " " +
               T.join(Open + 1, std::min(Comma + 1, Close)) + " " +
               T.join(Second, Close) + " ret " + Type + " %r }";
  T.replace(At, Close + 1, Stand);
}

static void translateOlder(Tokens &T, size_t I, std::string &Functions) {
  StringRef Word = T[I];
  if (is_contained({"byval", "inalloca", "sret"}, Word) && T[I + 1] != "(")
    return addPointee(T, I);
  if (Word == "inrange" && T[I + 1] != "(")
    return T.replace(I, "");
#define NVVMIFY_OLDER_EXPRESSION(Keyword)                                      \
  if (Word == (Keyword))                                                       \
    return outlineExpression(T, I, Functions);
#include "Versions/Changes.def"
}

static void dropDebugInfo(Tokens &T, size_t Node, const StringSet<> &Unknown) {
  size_t Close = T.skip(Node + 1) - 1;
  bool IsFirst = true;
  for (size_t Field = Node + 2, End = Field; Field < Close; Field = ++End) {
    for (; End < Close && T[End] != ","; End = T.skip(End))
      if (Unknown.contains(T[End]))
        T.replace(End, "0");
    if (Unknown.contains((T[Node] + "(" + T[Field]).str()))
      T.replace(Field - !IsFirst, End + (IsFirst && End < Close), "");
    else
      IsFirst = false;
  }
}

std::optional<std::string>
nvvmify::unknownDebugInfo(StringRef Text, size_t Offset, StringRef Message) {
  StringRef Word = Message.split('\'').second.split('\'').first;
  if (Message.starts_with("invalid debug info flag") ||
      Message.starts_with("invalid subprogram debug info flag"))
    return Word.str();
  size_t Node = Text.take_front(Offset).rfind("!DI");
  if (!Message.starts_with("invalid field") || Node == StringRef::npos)
    return std::nullopt;
  // A node may have others inside it, which close before this field.
  Tokens Line(Text.slice(Text.rfind('\n', Offset) + 1, Offset));
  StringRef Owner =
      Text.substr(Node).take_until([](char C) { return C == '('; });
  for (size_t I = 0; I < Line.size(); I = Line.skip(I))
    if (Line[I].starts_with("!DI") && Line.skip(I + 1) == I + 2 &&
        Line[I + 1] == "(")
      Owner = Line[I];
  return (Owner + "(" + Word + ":").str();
}

std::string nvvmify::translateText(StringRef Text, const StringSet<> &Unknown) {
  Tokens T(Text);
  for (size_t I = 0; I != T.size(); ++I) {
    translateNewer(T, I);
    if (!Unknown.empty() && T[I].starts_with("!DI") && T[I + 1] == "(")
      dropDebugInfo(T, I, Unknown);
  }
  translateFloats(T);
  // Backwards, so that an expression's operands are done before it.
  std::string Functions;
  for (size_t I = T.size(); I--;)
    translateOlder(T, I, Functions);
  return T.str() + Functions;
}
