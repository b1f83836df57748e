//===- IntrinsicTable.cpp - Which archs have an NVVM intrinsic ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Intrinsics/IntrinsicTable.h"
#include "Support/ArchNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvvmify;

namespace {
enum ArchSet : uint8_t {
#define ARCH_SET(Name, Archs) Name,
#define INTRINSIC(Name, Selectors, Set, PTX)
#include "Transforms/Intrinsics/IntrinsicTable.inc"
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
#include "Transforms/Intrinsics/IntrinsicTable.inc"
};

/// Sorted by name.
static constexpr Row Rows[] = {
#define ARCH_SET(Name, Archs)
#define INTRINSIC(Name, Selectors, Set, PTX) {Name, Selectors, Set, PTX},
#include "Transforms/Intrinsics/IntrinsicTable.inc"
};

/// What LLVM defines for a parameter, whatever the module's declaration says.
static Attribute defined(const CallBase &Call, unsigned Index,
                         Attribute::AttrKind Kind) {
  return Intrinsic::getAttributes(Call.getContext(), Call.getIntrinsicID(),
                                  Call.getFunctionType())
      .getParamAttr(Index, Kind);
}

static ConstantRange definedRange(const CallBase &Call, unsigned Index) {
  Attribute Range = defined(Call, Index, Attribute::Range);
  return Range.isValid()
             ? Range.getRange()
             : ConstantRange::getFull(
                   Call.getArgOperand(Index)->getType()->getIntegerBitWidth());
}

bool nvvmify::isImmediate(const CallBase &Call, unsigned Index) {
  return defined(Call, Index, Attribute::ImmArg).isValid();
}

ConstantRange nvvmify::immediateRange(const CallBase &Call, unsigned Index) {
  ConstantRange Defined = definedRange(Call, Index);
  auto Between = [&](uint64_t Lowest, uint64_t Highest) {
    return ConstantRange(APInt(Defined.getBitWidth(), Lowest),
                         APInt(Defined.getBitWidth(), Highest + 1));
  };
  // Each of these has only one immediate.
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_applypriority_L2_evict_normal:
  case Intrinsic::nvvm_applypriority_global_L2_evict_normal:
  case Intrinsic::nvvm_discard_L2:
  case Intrinsic::nvvm_discard_global_L2:
    return Between(128, 128);
  case Intrinsic::nvvm_st_bulk:
  case Intrinsic::nvvm_st_bulk_shared_cta:
    return Between(0, 0);
  case Intrinsic::nvvm_tensormap_replace_box_dim:
  case Intrinsic::nvvm_tensormap_replace_element_stride:
  case Intrinsic::nvvm_tensormap_replace_global_dim:
  case Intrinsic::nvvm_tensormap_replace_global_stride:
    return Between(0, 4);
  case Intrinsic::nvvm_wgmma_wait_group_sync_aligned:
    return Between(0, INT64_MAX);
  default:
    return Defined;
  }
}

/// The immediates that select an instruction, by the generator's rule.
static std::string selectorsOf(const CallBase &Call) {
  SmallVector<std::string> Values;
  for (auto [Index, V] : enumerate(Call.args()))
    if (isImmediate(Call, Index) && !V->getType()->isIntegerTy(64) &&
        !definedRange(Call, Index).isSizeLargerThan(16))
      Values.push_back(utostr(cast<ConstantInt>(V)->getZExtValue()));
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
  return is_contained(
      split(Archs, ' '),
      StringRef(nearestKnown(Target).str()).drop_front(strlen("sm_")));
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
