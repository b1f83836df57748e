//===- IntrinsicTable.cpp - Which archs have an NVVM intrinsic ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/IntrinsicTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace nvvmify;

namespace {
enum ArchSet : uint8_t {
#define ARCH_SET(Name, Archs) Name,
#define INTRINSIC(Name, Selectors, Set, PTX)
#include "Transforms/IntrinsicTable.inc"
};

struct Row {
  const char *Name;
  char Selectors[8];
  ArchSet Set;
  uint8_t PTXVersion;
};
} // namespace

static constexpr StringLiteral ArchSets[] = {
#define ARCH_SET(Name, Archs) Archs,
#define INTRINSIC(Name, Selectors, Set, PTX)
#include "Transforms/IntrinsicTable.inc"
};

/// Sorted by name.
static constexpr Row Rows[] = {
#define ARCH_SET(Name, Archs)
#define INTRINSIC(Name, Selectors, Set, PTX) {Name, Selectors, Set, PTX},
#include "Transforms/IntrinsicTable.inc"
};

/// The immediates that select an instruction, by the generator's rule.
static std::string selectorsOf(const CallBase &Call) {
  SmallVector<std::string> Values;
  for (const Argument &A : Call.getCalledFunction()->args()) {
    if (!A.hasAttribute(Attribute::ImmArg) || A.getType()->isIntegerTy(64))
      continue;
    std::optional<ConstantRange> Range = A.getRange();
    if (A.getType()->isIntegerTy(1) || (Range && !Range->isSizeLargerThan(16)))
      Values.push_back(utostr(
          cast<ConstantInt>(Call.getArgOperand(A.getArgNo()))->getZExtValue()));
  }
  return join(Values, ",");
}

std::optional<IntrinsicSupport> nvvmify::findSupport(const CallBase &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  Name.consume_front("llvm.nvvm.");
  const Row *R =
      partition_point(Rows, [&](const Row &Each) { return Each.Name < Name; });
  for (; R != std::end(Rows) && R->Name == Name; ++R)
    if (!R->Selectors[0] || R->Selectors == selectorsOf(Call))
      return IntrinsicSupport{ArchSets[R->Set], R->PTXVersion};
  return std::nullopt;
}

bool IntrinsicSupport::has(Arch Target) const {
  return is_contained(split(Archs, ' '),
                      StringRef(Target.str()).drop_front(strlen("sm_")));
}

std::string IntrinsicSupport::describe() const {
  ArrayRef<Arch> All = Arch::all();
  ArrayRef<Arch> FromFirst = All.drop_until([&](Arch A) { return has(A); });
  if (all_of(FromFirst, [&](Arch A) { return has(A); }))
    return FromFirst.front().str() + " or newer";
  SmallVector<std::string> Names;
  for (StringRef Name : split(Archs, ' '))
    Names.push_back("sm_" + Name.str());
  std::string Last = Names.pop_back_val();
  return Names.empty() ? Last : join(Names, ", ") + " or " + Last;
}
