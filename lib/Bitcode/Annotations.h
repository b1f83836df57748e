//===- Annotations.h - The metadata that libNVVM gets ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_BITCODE_ANNOTATIONS_H
#define NVVMIFY_LIB_BITCODE_ANNOTATIONS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Instruction;
class MDNode;
class Module;
} // namespace llvm

namespace nvvmify {

/// The operands of `!nvvm.annotations`: those that \p M has, and those that
/// LLVM 22 keeps as calling conventions and attributes instead.
llvm::SmallVector<const llvm::MDNode *> annotations(const llvm::Module &M);

/// Filters the metadata attached to instructions through an allow-list.
class AttachmentFilter {
public:
  using Attachment = std::pair<unsigned, const llvm::MDNode *>;

  /// Gives the same nodes each time it is asked about an instruction.
  llvm::SmallVector<Attachment> operator()(const llvm::Instruction &I);

private:
  const llvm::MDNode *loop(const llvm::MDNode *ID);

  llvm::DenseMap<const llvm::MDNode *, const llvm::MDNode *> Loops;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_BITCODE_ANNOTATIONS_H
