//===- LoopAnalyses.h - Scalar evolution, with what it needs --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef NVVMIFY_LIB_TRANSFORMS_UTILS_LOOPANALYSES_H
#define NVVMIFY_LIB_TRANSFORMS_UTILS_LOOPANALYSES_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace nvvmify {

/// The function must outlive these.
struct LoopAnalyses {
  explicit LoopAnalyses(llvm::Function &F)
      : Tree(F), Loops(Tree), Assumptions(F),
        Library(F.getParent()->getTargetTriple()), LibraryInfo(Library),
        Evolution(F, LibraryInfo, Assumptions, Tree, Loops) {}

  llvm::DominatorTree Tree;
  llvm::LoopInfo Loops;
  llvm::AssumptionCache Assumptions;
  llvm::TargetLibraryInfoImpl Library;
  llvm::TargetLibraryInfo LibraryInfo;
  llvm::ScalarEvolution Evolution;
};

} // namespace nvvmify

#endif // NVVMIFY_LIB_TRANSFORMS_UTILS_LOOPANALYSES_H
