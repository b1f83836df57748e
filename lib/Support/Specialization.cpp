//===- Specialization.cpp - Launch shapes and facts as text ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/Facts.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

Expected<Dim3> Dim3::parse(StringRef Text) {
  SmallVector<StringRef, 3> Parts;
  Text.split(Parts, Text.contains(',') ? ',' : 'x');
  unsigned Extents[] = {1, 1, 1};
  for (auto [Index, Part] : enumerate(Parts))
    if (Index > 2 || Part.trim().getAsInteger(10, Extents[Index]) ||
        Extents[Index] == 0)
      return fail(FailureKind::Usage, quote(Text) + " is not a shape",
                  "give one to three positive numbers, as in 256 or 16x16");
  return Dim3(Extents[0], Extents[1], Extents[2]);
}

std::string Dim3::str() const {
  return utostr(X) + "x" + utostr(Y) + "x" + utostr(Z);
}

static Error malformed(StringRef Fact, const Twine &What, const Twine &Hint) {
  return fail(FailureKind::Usage, quote(Fact) + " is not " + What, Hint);
}

static Error readCount(StringRef Fact, unsigned Least, unsigned Most,
                       std::optional<unsigned> &Count) {
  unsigned Number = 0;
  if (Fact.split('=').second.getAsInteger(10, Number) || Number < Least ||
      Number > Most)
    return malformed(Fact, "in range",
                     "give a number from " + Twine(Least) + " to " +
                         Twine(Most));
  Count = Count.value_or(Number);
  return Error::success();
}

static Error readCoarsening(StringRef Fact, std::optional<Dim3> &Factors) {
  std::optional<Dim3> D =
      expectedToOptional(Dim3::parse(Fact.split('=').second));
  if (!D || volume(*D) > MaxMergedBlocks ||
      volume(*D) != std::max({D->X, D->Y, D->Z}))
    return malformed(Fact, "a way to merge blocks",
                     "merge up to " + Twine(MaxMergedBlocks) +
                         " along one axis, as in coarsen=4 or coarsen=1x4");
  Factors = Factors.value_or(*D);
  return Error::success();
}

/// Reads a fact such as "arg0=4" about one number or pointer.
static Expected<bool> readPart(StringRef Word, StringRef Fact,
                               Specialization::Part &P) {
  StringRef Value = Fact.split('=').second;
  if (Word == "noalias")
    return P.NoAlias = !Fact.contains('=');
  if (Word == "arg")
    return !(P.Value = Value).empty();
  if (Word == "align") {
    if (Value.getAsInteger(10, P.Alignment) || !isPowerOf2_32(P.Alignment) ||
        P.Alignment > 1 << 29)
      return malformed(Fact, "an alignment",
                       "give a power of two, as in align0=16");
    return true;
  }
  if (!Fact.contains('='))
    return false;
  if (Word == "multiple") {
    if (Value.getAsInteger(10, P.Multiple) || !P.Multiple ||
        P.Multiple > INT64_MAX)
      return malformed(Fact, "a divisor",
                       "give a positive number, as in multiple0=16");
    return true;
  }
  if (Word != "range")
    return false;
  auto [Low, High] = Value.split("..");
  auto &[Least, Most] = P.Range.emplace();
  if (Low.getAsInteger(10, Least) || High.getAsInteger(10, Most) ||
      Least > Most)
    return malformed(
        Fact, "a range",
        "give the least and the greatest value, as in range0=1..1024");
  return true;
}

/// Adds one fact to \p S. Returns false if \p Fact does not look like one.
static Expected<bool> readFact(StringRef Fact, Specialization &S) {
  auto [Key, Value] = Fact.split('=');
  auto IsRead = [](Error E) { return E ? Expected<bool>(std::move(E)) : true; };
  if (Key == "block" || Key == "grid")
    return IsRead(
        Dim3::parse(Value).moveInto(Key == "grid" ? S.Grid : S.Block));
  if (Fact.starts_with("coarsen="))
    return IsRead(readCoarsening(Fact, S.Coarsen));
  if (Fact.starts_with("vector="))
    return IsRead(readCount(Fact, 1, MaxMergedBlocks, S.Vector));
  if (Fact.starts_with("unroll="))
    return IsRead(readCount(Fact, 1, 1024, S.Unroll));
  if (Fact.starts_with("registers="))
    return IsRead(readCount(Fact, 16, 255, S.Registers));

  StringRef Word = Key.take_while(isAlpha);
  auto [IndexText, OffsetText] = Key.drop_front(Word.size()).split('+');
  bool IsField = Key.contains('+');
  unsigned Index = 0, Offset = 0;
  if (IndexText.getAsInteger(10, Index) ||
      (IsField && OffsetText.getAsInteger(10, Offset)))
    return false;
  Specialization::Part P;
  Expected<bool> IsFact = readPart(Word, Fact, P);
  if (!IsFact || !*IsFact)
    return IsFact;
  Specialization One;
  addFacts(One, {Index, Offset}, IsField, P);
  fillIn(S, One);
  return true;
}

void nvvmify::addFacts(Specialization &S, Place At, bool IsField,
                       Specialization::Part P) {
  if (!IsField) {
    if (!P.Value.empty())
      S.Values[At.first] = std::exchange(P.Value, "");
    if (P.Alignment)
      S.Alignments[At.first] = std::exchange(P.Alignment, 0);
    if (std::exchange(P.NoAlias, false))
      S.NoAlias.insert(At.first);
  }
  if (!P.Value.empty() || P.Range || P.Multiple || P.Alignment || P.NoAlias)
    S.Parts[At] = std::move(P);
}

void nvvmify::fillIn(Specialization &S, Specialization Earlier) {
  auto Keep = [](auto &Own, auto Other) { Own = Own ? Own : Other; };
  S.Values.merge(Earlier.Values);
  S.Alignments.merge(Earlier.Alignments);
  S.NoAlias.merge(Earlier.NoAlias);
  Keep(S.Block, Earlier.Block);
  Keep(S.Grid, Earlier.Grid);
  Keep(S.Coarsen, Earlier.Coarsen);
  Keep(S.Vector, Earlier.Vector);
  Keep(S.Unroll, Earlier.Unroll);
  Keep(S.Registers, Earlier.Registers);
  for (const auto &[At, Other] : Earlier.Parts) {
    Specialization::Part &Own = S.Parts[At];
    if (Own.Value.empty())
      Own.Value = Other.Value;
    Keep(Own.Range, Other.Range);
    Keep(Own.Multiple, Other.Multiple);
    Keep(Own.Alignment, Other.Alignment);
    Keep(Own.NoAlias, Other.NoAlias);
  }
}

Merging Merging::of(const Specialization &S) {
  unsigned Threads = S.Vector.value_or(1);
  Dim3 D = S.Coarsen.value_or(Threads);
  return {unsigned(volume(D)), D.Z > 1 ? 2U : D.Y > 1, Threads};
}

std::string nvvmify::placeName(Place At, bool IsField) {
  return utostr(At.first) + (IsField ? "+" + utostr(At.second) : "");
}

Expected<Specialization> Specialization::parse(StringRef Text) {
  // A kernel's name may hold colons too, so take facts from the right.
  Specialization S;
  StringRef Name = Text;
  while (Name.contains(':')) {
    auto [Front, Fact] = Name.rsplit(':');
    Expected<bool> IsFact = readFact(Fact, S);
    if (!IsFact)
      return IsFact.takeError();
    if (!*IsFact)
      break;
    Name = Front;
  }
  if (Name.empty() || Name == Text || Name.rsplit(':').second.contains('='))
    return fail(FailureKind::Usage, quote(Text) + " is not a specialization",
                "give a kernel and facts, as in "
                "saxpy:arg0=1024:block=256:grid=4:align2=16:noalias2");
  S.Kernel = Name;
  return S;
}

std::string Specialization::str() const {
  std::string Text = Kernel;
  for (const auto &[Index, Value] : Values)
    Text += ":arg" + utostr(Index) + "=" + Value;
  for (auto [Index, Bytes] : Alignments)
    Text += ":align" + utostr(Index) + "=" + utostr(Bytes);
  for (unsigned Index : NoAlias)
    Text += ":noalias" + utostr(Index);
  for (const auto &[At, P] : Parts) {
    std::string Field = placeName(At, true), Any = placeName(At, At.second);
    if (!P.Value.empty())
      Text += ":arg" + Field + "=" + P.Value;
    if (P.Range)
      Text += ":range" + Any + "=" + itostr(P.Range->first) + ".." +
              itostr(P.Range->second);
    if (P.Multiple)
      Text += ":multiple" + Any + "=" + utostr(P.Multiple);
    if (P.Alignment)
      Text += ":align" + Field + "=" + utostr(P.Alignment);
    if (P.NoAlias)
      Text += ":noalias" + Field;
  }
  if (Block)
    Text += ":block=" + Block->str();
  if (Grid)
    Text += ":grid=" + Grid->str();
  if (Coarsen)
    Text += ":coarsen=" + (volume(*Coarsen) == Coarsen->X ? utostr(Coarsen->X)
                                                          : Coarsen->str());
  for (auto [Name, Count] : {std::pair(":vector=", Vector),
                             {":unroll=", Unroll},
                             {":registers=", Registers}})
    if (Count)
      Text += Name + utostr(*Count);
  return Text;
}
