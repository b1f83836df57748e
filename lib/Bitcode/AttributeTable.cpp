//===- AttributeTable.cpp - The attributes that libNVVM gets --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An attribute is kept if LLVM 7 has it with the same or a weaker meaning. The
// others only permit optimizations, or have been acted on by a pass, or become
// annotations.
//
//===----------------------------------------------------------------------===//

#include "Bitcode/AttributeTable.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;
using namespace nvvmify;

static constexpr std::pair<Attribute::AttrKind, unsigned> Unchanged[] = {
    {Attribute::AlwaysInline, bitc::ATTR_KIND_ALWAYS_INLINE},
    {Attribute::ByVal, bitc::ATTR_KIND_BY_VAL},
    {Attribute::Cold, bitc::ATTR_KIND_COLD},
    {Attribute::Convergent, bitc::ATTR_KIND_CONVERGENT},
    {Attribute::InlineHint, bitc::ATTR_KIND_INLINE_HINT},
    {Attribute::MinSize, bitc::ATTR_KIND_MIN_SIZE},
    {Attribute::NoAlias, bitc::ATTR_KIND_NO_ALIAS},
    {Attribute::NoBuiltin, bitc::ATTR_KIND_NO_BUILTIN},
    {Attribute::NoDuplicate, bitc::ATTR_KIND_NO_DUPLICATE},
    {Attribute::NoInline, bitc::ATTR_KIND_NO_INLINE},
    {Attribute::NoRecurse, bitc::ATTR_KIND_NO_RECURSE},
    {Attribute::NoReturn, bitc::ATTR_KIND_NO_RETURN},
    {Attribute::NoUnwind, bitc::ATTR_KIND_NO_UNWIND},
    {Attribute::OptimizeForSize, bitc::ATTR_KIND_OPTIMIZE_FOR_SIZE},
    {Attribute::OptimizeNone, bitc::ATTR_KIND_OPTIMIZE_NONE},
    {Attribute::ReadNone, bitc::ATTR_KIND_READ_NONE},
    {Attribute::ReadOnly, bitc::ATTR_KIND_READ_ONLY},
    {Attribute::SExt, bitc::ATTR_KIND_S_EXT},
    {Attribute::StructRet, bitc::ATTR_KIND_STRUCT_RET},
    {Attribute::ZExt, bitc::ATTR_KIND_Z_EXT},
};

/// Appends the encoding of what is kept of \p Set.
static void encode(AttributeSet Set, Errata Workarounds,
                   SmallVectorImpl<uint64_t> &Out) {
  auto Add = [&](unsigned Kind) { Out.append({0, Kind}); };
  auto AddNumber = [&](unsigned Kind, uint64_t N) { Out.append({1, Kind, N}); };

  // The modern reader refuses a byval parameter that is also "readnone".
  for (auto [Kind, Code] : Unchanged)
    if (Set.hasAttribute(Kind) &&
        !(Kind == Attribute::ReadNone && Set.hasAttribute(Attribute::ByVal) &&
          Workarounds.has(Erratum::ByValReadNone)))
      Add(Code);
  // This one has no annotation, and libNVVM looks for the shapes beside it.
  if (Set.hasAttribute("nvvm.blocksareclusters"))
    for (StringRef Key :
         {"nvvm.blocksareclusters", "nvvm.reqntid", "nvvm.cluster_dim"}) {
      constexpr uint64_t KeyAndValue = 4;
      Out.push_back(KeyAndValue);
      for (StringRef Text : {Key, Set.getAttribute(Key).getValueAsString()}) {
        append_range(Out, Text.bytes());
        Out.push_back(0);
      }
    }
  if (Set.hasAttribute(Attribute::Captures) &&
      capturesNothing(Set.getCaptureInfo()))
    Add(bitc::ATTR_KIND_NO_CAPTURE);
  if (MaybeAlign A = Set.getAlignment())
    AddNumber(bitc::ATTR_KIND_ALIGNMENT,
              std::min<uint64_t>(A->value(), 1 << 29));
  if (uint64_t Bytes = Set.getDereferenceableBytes())
    AddNumber(bitc::ATTR_KIND_DEREFERENCEABLE, Bytes);

  // A null "nonnull" pointer is only poison today, but undefined behaviour in
  // LLVM 7.
  if (Set.hasAttribute(Attribute::NonNull) &&
      Set.hasAttribute(Attribute::NoUndef))
    Add(bitc::ATTR_KIND_NON_NULL);

  // LLVM 7 deletes an unused call that writes no memory, even if it might trap
  // or never return.
  if (Set.hasAttribute(Attribute::WillReturn)) {
    MemoryEffects Effects = Set.getMemoryEffects();
    if (Effects.doesNotAccessMemory())
      Add(bitc::ATTR_KIND_READ_NONE);
    else if (Effects.onlyReadsMemory())
      Add(bitc::ATTR_KIND_READ_ONLY);
  }
}

unsigned AttributeTable::id(AttributeList List) {
  if (List.isEmpty())
    return 0;
  if (auto Known = ListIDs.find(List); Known != ListIDs.end())
    return Known->second;

  Record Entry{bitc::PARAMATTR_CODE_ENTRY, {}};
  for (unsigned Index : List.indexes()) {
    Record Group{bitc::PARAMATTR_GRP_CODE_ENTRY, {Index}};
    encode(List.getAttributes(Index), Workarounds, Group.Operands);
    if (Group.Operands.size() == 1)
      continue;
    auto [Found, IsNew] = GroupIDs.try_emplace(Group, Groups.size() + 1);
    if (IsNew) {
      Group.Operands.insert(Group.Operands.begin(), Found->second);
      Groups.push_back(std::move(Group));
    }
    Entry.Operands.push_back(Found->second);
  }
  if (Entry.Operands.empty())
    return ListIDs[List] = 0;
  Lists.push_back(std::move(Entry));
  return ListIDs[List] = Lists.size();
}
