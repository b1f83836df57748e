//===- MetadataTable.cpp - Metadata ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode/MetadataTable.h"
#include "Bitcode/ValueTable.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace nvvmify;

unsigned MetadataTable::id(const Metadata *MD) {
  bool IsNode = isa<MDNode>(MD);
  std::vector<const Metadata *> &List = IsNode ? Nodes : Leaves;
  auto [Position, IsNew] = Positions.try_emplace(MD, List.size());
  if (IsNew)
    List.push_back(MD);
  // A node is found after its user. Reversing the order spares the reader most
  // forward references.
  return IsNode ? size() - 1 - Position->second : Position->second;
}

Record MetadataTable::describe(const Metadata *MD) {
  if (const auto *String = dyn_cast<MDString>(MD))
    return {bitc::METADATA_STRING_OLD,
            to_vector_of<uint64_t, 6>(String->getString().bytes())};
  if (const auto *Constant = dyn_cast<ConstantAsMetadata>(MD)) {
    TypedValue V = Values.natural(Constant->getValue());
    return {bitc::METADATA_VALUE, {V.Type, V.ID}};
  }
  const auto *Node = cast<MDNode>(MD);
  if (!isa<MDTuple>(Node))
    return describeDebugNode(*Node, *this);
  Record R{Node->isDistinct() ? bitc::METADATA_DISTINCT_NODE
                              : bitc::METADATA_NODE,
           {}};
  for (const MDOperand &Operand : Node->operands())
    R.Operands.push_back(idOrNull(Operand));
  return R;
}

std::vector<Record> MetadataTable::finish() {
  // Describing a node enters its operands, so the list grows under the loop.
  for (size_t Next = 0; Next < Nodes.size();)
    describe(Nodes[Next++]);
  std::vector<Record> Records;
  Records.reserve(size());
  for (const Metadata *MD : Leaves)
    Records.push_back(describe(MD));
  for (const Metadata *MD : reverse(Nodes))
    Records.push_back(describe(MD));
  return Records;
}
