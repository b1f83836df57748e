//===- Cycles.h - What may run more than once in a call -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_CYCLES_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_CYCLES_H

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"

namespace nvvmify {

/// The blocks of a function that can reach themselves, by a loop or otherwise.
class BlocksInCycles {
public:
  explicit BlocksInCycles(const llvm::Function &F) {
    for (auto SCC = llvm::scc_begin(&F); !SCC.isAtEnd(); ++SCC)
      if (SCC.hasCycle())
        Blocks.insert_range(*SCC);
  }

  bool empty() const { return Blocks.empty(); }

  bool contains(const llvm::Instruction &I) const {
    return Blocks.contains(I.getParent());
  }

private:
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Blocks;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_CYCLES_H
