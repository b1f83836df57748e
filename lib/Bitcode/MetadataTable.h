//===- MetadataTable.h - Metadata -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_METADATATABLE_H
#define NVVMIFY_LIB_BITCODE_METADATATABLE_H

#include "Bitcode/Record.h"
#include "Support/Errata.h"

#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace llvm {
class DIExpression;
class MDNode;
class Metadata;
} // namespace llvm

namespace nvvmify {

class ValueTable;

/// Numbers module-level metadata: strings and constants first, since the reader
/// can't look ahead for those, and then nodes.
class MetadataTable {
public:
  MetadataTable(ValueTable &Values, Errata Workarounds)
      : Workarounds(Workarounds), Values(Values) {}

  const Errata Workarounds;

  /// The number of \p MD. Until finish() this only enters it in the table, and
  /// the number means nothing.
  unsigned id(const llvm::Metadata *MD);

  /// As most records want it: one more than id(), or 0 for null.
  unsigned idOrNull(const llvm::Metadata *MD) { return MD ? id(MD) + 1 : 0; }

  /// Enters all that is reachable, fixes the numbers, and returns the records.
  std::vector<Record> finish();

  unsigned size() const { return Leaves.size() + Nodes.size(); }

private:
  Record describe(const llvm::Metadata *MD);

  ValueTable &Values;
  /// Positions in Leaves or in Nodes.
  llvm::DenseMap<const llvm::Metadata *, unsigned> Positions;
  std::vector<const llvm::Metadata *> Leaves;
  std::vector<const llvm::Metadata *> Nodes;
};

/// The LLVM 7 record for a debug info node.
Record describeDebugNode(const llvm::MDNode &Node, MetadataTable &Table);

/// Whether LLVM 7 has every operation in \p Expr.
bool isLegacyExpression(const llvm::DIExpression &Expr);

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_METADATATABLE_H
