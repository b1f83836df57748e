//===- Specialization.cpp - Launch shapes and facts as text ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "nvvmify/Options.h"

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

/// Adds one fact to \p S. Returns false if \p Fact does not look like one.
static Expected<bool> readFact(StringRef Fact, Specialization &S) {
  auto [Key, Value] = Fact.split('=');
  if (Key == "block" || Key == "grid") {
    if (Error E = Dim3::parse(Value).moveInto(Key == "grid" ? S.Grid : S.Block))
      return E;
    return true;
  }
  StringRef Word = Key.take_while(isAlpha);
  unsigned Index = 0;
  if (Key.drop_front(Word.size()).getAsInteger(10, Index))
    return false;
  if (Word == "noalias" && Key == Fact) {
    S.NoAlias.insert(Index);
    return true;
  }
  if (Word == "arg" && !Value.empty()) {
    S.Values.try_emplace(Index, Value);
    return true;
  }
  if (Word != "align")
    return false;
  unsigned Bytes = 0;
  if (Value.getAsInteger(10, Bytes) || !isPowerOf2_32(Bytes) || Bytes > 1 << 29)
    return fail(FailureKind::Usage, quote(Fact) + " is not an alignment",
                "give a power of two, as in align0=16");
  S.Alignments.try_emplace(Index, Bytes);
  return true;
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
  if (Block)
    Text += ":block=" + Block->str();
  if (Grid)
    Text += ":grid=" + Grid->str();
  return Text;
}
