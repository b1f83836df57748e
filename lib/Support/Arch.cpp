//===- Arch.cpp - A GPU architecture --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Arch.h"
#include "Support/ArchNames.h"
#include "Support/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvvmify;

ArrayRef<Arch> Arch::all() {
  // clang-format off
  static constexpr Arch Known[] = {
      50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, {90, "a"},
      100, {100, "a"}, {100, "f"}, 101, {101, "a"}, {101, "f"},
      103, {103, "a"}, {103, "f"}, 110, {110, "a"}, {110, "f"},
      120, {120, "a"}, {120, "f"}, 121, {121, "a"}, {121, "f"}};
  // clang-format on
  return Known;
}

Arch nvvmify::nearestKnown(Arch Target) {
  if (is_contained(Arch::all(), Target))
    return Target;
  // sm_101 is an old name of sm_110.
  return *find_if(reverse(Arch::all()), [&](Arch A) {
    return A.number() < Target.number() && A.number() != 101 &&
           A.suffix() == Target.suffix();
  });
}

std::string Arch::str() const { return "sm_" + utostr(Number) + Suffix; }

Expected<Arch> Arch::parse(StringRef Text) {
  std::string Lower = Text.trim().lower();
  StringRef Rest = Lower;
  if ((Rest.consume_front("sm") || Rest.consume_front("compute")) &&
      !Rest.consume_front("_"))
    Rest.consume_front("-");

  unsigned Number = 0;
  if (!Rest.consumeInteger(10, Number) && Number < 1000) {
    if (Rest.size() >= 2 && Rest[0] == '.' && isDigit(Rest[1])) {
      Number = Number * 10 + (Rest[1] - '0');
      Rest = Rest.drop_front(2);
    }
    for (Arch A : all())
      if (A.Number == Number && A.suffix() == Rest)
        return A;
    // Since sm_100, a GPU runs the code of earlier members of its family.
    for (Arch A : all())
      if (Number >= 100 && A.Number == Number / 10 * 10 && A.suffix() == Rest)
        return Arch(Number, A.Suffix);
  }
  auto Names = map_range(all(), [](Arch A) { return A.str(); });
  return fail(FailureKind::Usage, "unknown architecture " + quote(Text),
              "use one of " + join(to_vector(Names), ", "));
}
