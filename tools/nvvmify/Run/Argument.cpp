//===- Argument.cpp - Kernel arguments as text ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Run/Argument.h"
#include "Errors.h"
#include "Run/Npy.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

static constexpr unsigned PointerSize = 8;

/// The type of text that starts with "TYPE:" or "TYPE=".
static std::optional<ElementType> leadingType(StringRef Text) {
  StringRef Name = Text.take_while(isAlnum);
  StringRef Rest = Text.drop_front(Name.size());
  if (!Rest.starts_with(":") && !Rest.starts_with("="))
    return std::nullopt;
  return ElementType::parse(Name);
}

bool tool::looksLikeRunArgument(StringRef Text) {
  return leadingType(Text) || Text.split('+').first == "null" ||
         Text.ends_with_insensitive(".npy") ||
         Text.contains_insensitive(".npy:");
}

static Expected<std::string> encodeList(ElementType Type, StringRef List) {
  std::string Bytes;
  SmallVector<StringRef> Items;
  List.split(Items, ',');
  for (StringRef Text : Items) {
    if (Text.trim().empty())
      return usageError("a value is missing");
    Expected<std::string> Value = Type.encode(Text.trim());
    if (!Value)
      return Value.takeError();
    Bytes += *Value;
  }
  return Bytes;
}

static void consumeFlags(StringRef &Text, BufferSpec &Spec) {
  while (true) {
    if (Text.consume_back(":print"))
      Spec.Print = true;
    else if (Text.consume_back(":managed"))
      Spec.Managed = true;
    else if (Text.consume_back(":address"))
      Spec.AsInteger = true;
    else
      return;
  }
}

static Expected<std::vector<uint64_t>> parseShape(StringRef Text) {
  constexpr size_t MaxRank = 32;
  SmallVector<StringRef> Parts;
  Text.split(Parts, 'x');
  std::vector<uint64_t> Shape;
  for (StringRef Part : Parts)
    if (Shape.size() == MaxRank || Part.getAsInteger(10, Shape.emplace_back()))
      return usageError("'" + Text + "' is not a shape",
                        "give one such as 1024 or 32x32; it may be followed "
                        "by =VALUES, :print, :save=FILE, :managed or :address");
  return Shape;
}

/// Reads "SHAPE=VALUES", where either part may be absent.
static Error parseContents(StringRef Text, BufferSpec &Spec) {
  auto [Shape, Values] = Text.split('=');
  if (!Shape.empty())
    if (Error E = parseShape(Shape).moveInto(Spec.Shape))
      return E;
  if (Text.contains('=')) {
    Spec.CountUp = Values.consume_back("..");
    if (Error E = (Spec.CountUp ? Spec.Type.encode(Values)
                                : encodeList(Spec.Type, Values))
                      .moveInto(Spec.Pattern))
      return E;
  }
  uint64_t Count = Spec.Pattern.size() / Spec.Type.Size;
  if (!Spec.Shape) {
    if (Count && !Spec.CountUp)
      Spec.Shape.emplace(1, Count);
    return Error::success();
  }
  std::optional<uint64_t> Size = arraySize(Spec.Type, *Spec.Shape);
  if (!Size)
    return usageError("the buffer is too large");
  if (Count > 1 && Spec.Pattern.size() > *Size)
    return usageError(Twine(Count) + " values don't fit the shape " + Shape);
  return Error::success();
}

Expected<BufferSpec> tool::parseBufferSpec(StringRef Text) {
  BufferSpec Spec;
  consumeFlags(Text, Spec);
  if (auto [Front, Path] = Text.split(":save="); Front != Text) {
    if (Path.empty())
      return usageError(":save= needs a file name");
    Spec.SavePath = Path;
    Text = Front;
    consumeFlags(Text, Spec);
  }
  if (Text.empty())
    return usageError("a type or a file name is missing");
  std::optional<ElementType> Type = leadingType(Text);
  if (!Type) {
    Spec.File = Text;
    return Spec;
  }
  Spec.Type = *Type;
  if (!Text.consume_front(Type->str() + ":"))
    return usageError("this is a scalar, not a buffer",
                      "a buffer has a colon after its type, as in f32:1=0.5");
  if (!Spec.SavePath.empty() && !fitsNpy(*Type))
    return usageError("a .npy file can't hold " + Type->str(),
                      "save it as more elements of u64");
  if (Error E = parseContents(Text, Spec))
    return E;
  return Spec;
}

std::string BufferSpec::expandPattern(uint64_t Size) const {
  assert(!Pattern.empty() && "the buffer has no pattern");
  if (CountUp)
    return Type.countUp(Pattern, Size / Type.Size);
  std::string Data = Pattern;
  Data.reserve(Size);
  while (Data.size() < Size)
    Data.append(Data, 0, Size - Data.size());
  Data.resize(Size);
  return Data;
}

/// Splits at each "+" that starts a field, so not in "1e+5" or "a+b.npy".
static SmallVector<StringRef> splitFields(StringRef Text) {
  SmallVector<StringRef> Fields;
  size_t Start = 0;
  for (size_t Plus = Text.find('+'); Plus != StringRef::npos;
       Plus = Text.find('+', Plus + 1)) {
    StringRef Next = Text.drop_front(Plus + 1);
    if (leadingType(Next) || Next.split('+').first == "null") {
      Fields.push_back(Text.slice(Start, Plus));
      Start = Plus + 1;
    }
  }
  Fields.push_back(Text.drop_front(Start));
  return Fields;
}

/// Appends a field to \p Arg, gives \p Arg its kind, and returns its alignment.
static Expected<unsigned> addField(StringRef Text, RunArgument &Arg) {
  auto Append = [&](unsigned Alignment, StringRef Bytes) {
    Arg.Bytes.resize(alignTo(Arg.Bytes.size(), Alignment));
    Arg.Bytes += Bytes;
    return Alignment;
  };
  std::optional<ElementType> Type = leadingType(Text);
  if (Type && Text.consume_front(Type->str() + "=")) {
    if (Text.contains(':'))
      return usageError("only a buffer takes a suffix",
                        "a buffer has a colon after its type, as in " +
                            Type->str() + ":1=" + Text);
    Expected<std::string> Bytes = encodeList(*Type, Text);
    if (!Bytes)
      return Bytes.takeError();
    if (Bytes->size() == Type->Size) {
      Arg.Scalar = Type;
      Arg.Kind =
          Type->isFloat() ? ParameterKind::Float : ParameterKind::Integer;
    }
    return Append(Type->Size, *Bytes);
  }

  Arg.Kind = ParameterKind::Pointer;
  if (Text != "null") {
    Expected<BufferSpec> Spec = parseBufferSpec(Text);
    if (!Spec)
      return Spec.takeError();
    if (Spec->File.empty() && !Spec->Shape)
      return usageError("the buffer needs a size",
                        "give it after the colon, as in f32:1024");
    if (Spec->AsInteger)
      Arg.Kind = ParameterKind::Integer;
    Spec->Offset = alignTo(Arg.Bytes.size(), PointerSize);
    Arg.Buffers.push_back(std::move(*Spec));
  }
  return Append(PointerSize, std::string(PointerSize, '\0'));
}

Expected<RunArgument> tool::parseRunArgument(StringRef Text) {
  RunArgument Arg;
  SmallVector<StringRef> Fields = splitFields(Text);
  unsigned Alignment = 1;
  for (StringRef Field : Fields) {
    Expected<unsigned> FieldAlignment = addField(Field, Arg);
    if (!FieldAlignment)
      return FieldAlignment.takeError();
    Alignment = std::max(Alignment, *FieldAlignment);
  }
  Arg.Bytes.resize(alignTo(Arg.Bytes.size(), Alignment));
  if (Fields.size() > 1) {
    Arg.Kind = ParameterKind::Aggregate;
    Arg.Scalar.reset();
  }
  return Arg;
}
