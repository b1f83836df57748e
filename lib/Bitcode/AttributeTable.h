//===- AttributeTable.h - The attributes that libNVVM gets ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_ATTRIBUTETABLE_H
#define NVVMIFY_LIB_BITCODE_ATTRIBUTETABLE_H

#include "Bitcode/Record.h"
#include "Support/Errata.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Attributes.h"

#include <map>
#include <vector>

namespace nvvmify {

/// Filters attribute lists through an allow-list, and numbers them.
class AttributeTable {
public:
  explicit AttributeTable(Errata Workarounds) : Workarounds(Workarounds) {}

  /// The number of \p List, or 0 if nothing of it is kept.
  unsigned id(llvm::AttributeList List);

  /// The contents of the attribute group block, and of the attribute block.
  const std::vector<Record> &groups() const { return Groups; }
  const std::vector<Record> &lists() const { return Lists; }

private:
  const Errata Workarounds;
  llvm::DenseMap<llvm::AttributeList, unsigned> ListIDs;
  std::map<Record, unsigned> GroupIDs;
  std::vector<Record> Groups;
  std::vector<Record> Lists;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_ATTRIBUTETABLE_H
