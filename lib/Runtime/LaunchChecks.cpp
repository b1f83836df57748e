//===- LaunchChecks.cpp - What a launch must agree with -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These run on every launch, so they allocate only in order to fail.
//
//===----------------------------------------------------------------------===//

#include "Runtime/LaunchChecks.h"
#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <cstring>

using namespace llvm;
using namespace nvvmify;

static bool suits(const KernelArg &Arg, const Parameter &Param) {
  // An empty struct is empty in IR, and has one byte in C++.
  if (Arg.Size != Param.Size)
    return Param.Size == 0 && Arg.Size == 1;
  if (Arg.Kind == ParameterKind::Aggregate ||
      Param.Kind == ParameterKind::Aggregate)
    return true;
  // Addresses pass as integers, and so do the 16-bit floats that C++ lacks.
  return (Arg.Kind == ParameterKind::Float) ==
             (Param.Kind == ParameterKind::Float) ||
         (Param.Kind == ParameterKind::Float && Param.Size == 2);
}

static std::string describe(ParameterKind Kind, uint64_t Size) {
  switch (Kind) {
  case ParameterKind::Pointer:
    return "a pointer";
  case ParameterKind::Integer:
    return "an integer of " + utostr(Size * 8) + " bits";
  case ParameterKind::Float:
    return "a float of " + utostr(Size * 8) + " bits";
  case ParameterKind::Aggregate:
    break;
  }
  return "a value of " + utostr(Size) + (Size == 1 ? " byte" : " bytes");
}

static Error wrongArguments(const KernelInfo &Signature, const Twine &Message) {
  SmallVector<std::string> Types;
  for (const Parameter &Param : Signature.Parameters)
    Types.push_back(Param.Type.empty() ? utostr(Param.Size) + " bytes"
                                       : Param.Type);
  return fail(FailureKind::Usage,
              "kernel " + quote(Signature.Name) + " " + Message,
              "its parameters are (" + join(Types, ", ") + ")");
}

Error nvvmify::checkArguments(const KernelInfo &Signature,
                              ArrayRef<KernelArg> Args) {
  size_t Count = Signature.Parameters.size();
  if (Args.size() != Count)
    return wrongArguments(Signature,
                          "takes " + Twine(Count) +
                              (Count == 1 ? " argument" : " arguments") +
                              ", not " + Twine(Args.size()));
  for (size_t I = 0; I != Count; ++I)
    if (const Parameter &Param = Signature.Parameters[I];
        !suits(Args[I], Param))
      return wrongArguments(Signature,
                            "takes " + describe(Param.Kind, Param.Size) +
                                " as argument " + Twine(I) + ", not " +
                                describe(Args[I].Kind, Args[I].Size));
  return Error::success();
}

/// The N of a parameter of type iN, or 0.
static unsigned integerWidth(const KernelInfo *Signature, unsigned Index) {
  if (!Signature || Index >= Signature->Parameters.size())
    return 0;
  StringRef Type = Signature->Parameters[Index].Type;
  unsigned Width = 0;
  return Type.consume_front("i") && !Type.getAsInteger(10, Width) ? Width : 0;
}

Expected<LaunchFacts> LaunchFacts::parse(StringRef KernelName, StringRef Text,
                                         const KernelInfo *Signature) {
  auto Unreadable = [&] {
    return fail(FailureKind::Input,
                "kernel " + quote(KernelName) +
                    " is specialized in a way that this nvvmify can't read",
                "compile it again with this version");
  };
  LaunchFacts Result;
  Specialization &Facts = Result.Facts;
  auto [Listed, Sizes] = Text.rtrim('\0').split(' ');
  if (errorToBool(Specialization::parse(Listed).moveInto(Facts)) ||
      (Facts.Kernel != "v1" && Facts.Kernel != "v2"))
    return Unreadable();
  for (unsigned Size = 0; !Sizes.consumeInteger(10, Size) && Size && Size <= 8;
       Sizes = Sizes.ltrim())
    Result.PartSizes.push_back(Size);
  if (Result.PartSizes.size() != Facts.Parts.size())
    return Unreadable();
  Facts.Kernel = KernelName;

  auto Need = [&](unsigned Index) {
    Result.MinArguments =
        std::max(Result.MinArguments, SaturatingAdd(Index, 1U));
  };
  for (const auto &[Index, Value] : Facts.Values) {
    StringRef Digits = Value;
    Digits.consume_front("0x");
    APInt Bits;
    if (Digits.getAsInteger(16, Bits))
      return Unreadable();
    unsigned Width = integerWidth(Signature, Index);
    Result.Values.push_back(
        {Index, Width ? Bits.zextOrTrunc(Width) : Bits, Width});
    Need(Index);
  }
  for_each(make_first_range(Facts.Alignments), Need);
  for_each(Facts.NoAlias, Need);

  Result.Pointers = Facts.NoAlias;
  if (Signature)
    for (auto [Index, Param] : enumerate(Signature->Parameters))
      // The driver tells no types, so any of a pointer's size may be one.
      if (Param.Kind == ParameterKind::Pointer || Param.Type.empty())
        Result.Pointers.insert(Index);
  return Result;
}

Error LaunchFacts::refuse(const Twine &Fact, const Twine &Found) const {
  return fail(FailureKind::Usage,
              "kernel " + quote(Facts.Kernel) + " is specialized for " + Fact +
                  ", but " + Found,
              "compile it for this launch, or without that fact");
}

static std::string hex(const APInt &Bits) {
  return "0x" + toString(Bits, 16, /*Signed=*/false, /*formatAsCLiteral=*/false,
                         /*UpperCase=*/false);
}

Error LaunchFacts::checkValues(ArrayRef<KernelArg> Args) const {
  for (const FixedValue &Fixed : Values) {
    const KernelArg &Arg = Args[Fixed.Index];
    APInt Given(Arg.Size * 8, 0);
    LoadIntFromMemory(Given, static_cast<const uint8_t *>(Arg.Data), Arg.Size);
    if (Fixed.Width)
      Given = Given.zextOrTrunc(Fixed.Width);
    if (!APInt::isSameValue(Given, Fixed.Bits))
      return refuse("arg" + Twine(Fixed.Index) + "=" + hex(Fixed.Bits),
                    "this launch passes " + hex(Given));
  }
  return Error::success();
}

static uint64_t address(const KernelArg &Arg) {
  return Arg.Size == 8 ? support::endian::read64le(Arg.Data) : 0;
}

Error LaunchFacts::checkPointers(ArrayRef<KernelArg> Args) const {
  for (auto [Index, Bytes] : Facts.Alignments)
    if (uint64_t Address = address(Args[Index]); Address & (Bytes - 1))
      return refuse("align" + Twine(Index) + "=" + Twine(Bytes),
                    "this launch passes " + hex(APInt(64, Address)));

  for (unsigned Index : Facts.NoAlias) {
    uint64_t Address = address(Args[Index]);
    for (auto [Other, Arg] : enumerate(Args))
      if (Address && Other != Index && address(Arg) == Address &&
          (Arg.Kind == ParameterKind::Pointer || Pointers.count(Other)))
        return refuse("noalias" + Twine(Index),
                      "this launch passes the same pointer as argument " +
                          Twine(Other));
  }
  return Error::success();
}

/// The bits of a number or a pointer in the arguments.
std::optional<uint64_t> nvvmify::bitsAt(ArrayRef<KernelArg> Args, Place At,
                                        unsigned Size) {
  if (At.first >= Args.size() ||
      uint64_t(At.second) + Size > Args[At.first].Size)
    return std::nullopt;
  uint64_t Bits = 0;
  std::memcpy(&Bits, static_cast<const char *>(Args[At.first].Data) + At.second,
              Size);
  return Bits;
}

Error LaunchFacts::checkParts(ArrayRef<KernelArg> Args) const {
  for (auto [Item, Size] : zip_equal(Facts.Parts, PartSizes)) {
    const auto &[At, P] = Item;
    auto Refuse = [&Item = Item, this](const Twine &Found) {
      Specialization One;
      One.Parts.insert(Item);
      return refuse(StringRef(One.str()).drop_front(),
                    "this launch passes " + Found);
    };
    std::optional<uint64_t> Bits = bitsAt(Args, At, Size);
    if (!Bits)
      return Refuse("nothing there");
    int64_t Number = SignExtend64(*Bits, 8 * Size);
    if (uint64_t Fixed = 0; (to_integer(P.Value, Fixed) && Fixed != *Bits) ||
                            (P.Alignment && *Bits % P.Alignment))
      return Refuse(hex(APInt(64, *Bits)));
    if ((P.Range && (Number < P.Range->first || Number > P.Range->second)) ||
        (P.Multiple && Number % int64_t(P.Multiple)))
      return Refuse(Twine(Number));
    if (!P.NoAlias || !*Bits)
      continue;
    for (const auto &[Other, Known] : Facts.Parts)
      if (Other != At && Known.NoAlias && bitsAt(Args, Other, Size) == Bits)
        return Refuse("the same pointer as argument " + placeName(Other, true));
    for (unsigned Other : Pointers)
      if (Other != At.first && bitsAt(Args, {Other, 0}, Size) == Bits)
        return Refuse("the same pointer as argument " + Twine(Other));
  }
  return Error::success();
}

Error LaunchFacts::check(const LaunchConfig &Config,
                         ArrayRef<KernelArg> Args) const {
  if (Facts.Block && *Facts.Block != Config.Block)
    return refuse("block=" + Facts.Block->str(),
                  "this launch has " + Config.Block.str());
  if (Facts.Grid && *Facts.Grid != Config.Grid)
    return refuse("grid=" + Facts.Grid->str(),
                  "this launch has " + Config.Grid.str());
  if (Args.size() < MinArguments)
    return refuse("argument " + Twine(MinArguments - 1),
                  "this launch has none such");
  if (merging().Blocks > 1 && (Config.Cluster || Config.Cooperative))
    return refuse("merged blocks",
                  "this launch is cooperative or has clusters");
  if (Error E = checkParts(Args))
    return E;
  if (Error E = checkValues(Args))
    return E;
  return checkPointers(Args);
}
